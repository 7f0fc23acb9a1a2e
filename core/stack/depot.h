/* The table that gives each distinct call one site in the ledger. See clt_stack_intern. */
#ifndef CLT_CORE_STACK_DEPOT_H
#define CLT_CORE_STACK_DEPOT_H

#include "core/ledger/layout.h"

/* Past the first of these sizes a new stack is cut, and past the second it is a function alone. */
#define CLT_WHOLE_STACKS_BYTES (64u << 20)
#define CLT_ALL_STACKS_BYTES (80u << 20)
#define CLT_CUT_STACK_DEPTH 8

/* Writes a new site, even if an equal one exists. 0 without memory. Not thread-safe. */
clt_ref clt_site_add(unsigned function, const struct clt_ledger_frame *frames, unsigned depth);

/* Starts an empty table in a forked child, whatever state the parent's was in. */
void clt_site_forget_all(void);

/* The site with these frames, whose modules are refs of this ledger. */
clt_ref clt_stack_intern(unsigned function, const struct clt_ledger_frame *frames, unsigned depth);

#endif
