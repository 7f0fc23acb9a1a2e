/* The table that gives each distinct call one site in the ledger. See clt_stack_intern. */
#ifndef CLT_CORE_STACK_DEPOT_H
#define CLT_CORE_STACK_DEPOT_H

/* Starts an empty table in a forked child, whatever state the parent's was in. */
void clt_site_forget_all(void);

#endif
