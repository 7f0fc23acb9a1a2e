/* The distinct creating calls of a run, which a sweep makes fail one by one. */
#ifndef CLT_CLI_SWEEP_SITES_H
#define CLT_CLI_SWEEP_SITES_H

#include <uthash.h>

#include "report/backtrace.h"

/* A hash table by `hash`, in the order of each site's first call. */
struct clt_sweep_site {
    uint64_t hash;
    const struct clt_backtrace *stack;
    UT_hash_handle hh;
};

/* Adds the sites of a ledger to `table`, a `struct clt_sweep_site **`. */
void clt_sweep_sites_add(struct clt_view *view, void *table);

void clt_sweep_sites_free(struct clt_sweep_site *sites);

#endif
