/* The distinct creating calls of a run, which a sweep makes fail one by one. */
#ifndef CLT_CLI_COMMANDS_SWEEP_SITES_H
#define CLT_CLI_COMMANDS_SWEEP_SITES_H

#include "report/ledger/reader.h"
#include "report/support/table.h"
#include "report/symbols/backtrace.h"

struct clt_sweep_site {
    uint64_t hash;
    const struct clt_backtrace *stack;
};

/* Adds a ledger's sites to `table`, a clt_table of these, in the order of their first calls. */
void clt_sweep_sites_add(struct clt_reader *reader, void *table);

#endif
