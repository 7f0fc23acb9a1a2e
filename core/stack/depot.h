/* The table that gives each distinct call one site in the ledger. See clt_stack_intern. */
#ifndef CLT_CORE_STACK_DEPOT_H
#define CLT_CORE_STACK_DEPOT_H

#include "core/ledger/layout.h"

/* Writes a new site, even if an equal one exists. 0 without memory. Not thread-safe. */
clt_ref clt_site_add(unsigned function, const struct clt_ledger_frame *frames, unsigned depth);

/* Starts an empty table in a forked child, whatever state the parent's was in. */
void clt_site_forget_all(void);

/* The site with these frames, whose modules are refs of this ledger. */
clt_ref clt_stack_intern(unsigned function, const struct clt_ledger_frame *frames, unsigned depth);

#endif
