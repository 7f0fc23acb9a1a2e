/* Gathers the creating calls of a run from its ledgers. */
#include "cli/commands/sweep_sites.h"

#include <stdlib.h>

#include "model/names.h"
#include "report/ledger/sites.h"
#include "report/support/xalloc.h"

struct found_site {
    clt_ref ref;
    uint64_t hash;
};

struct found_sites {
    struct found_site *newest_first;
    size_t count;
};

static void keep_if_creating(clt_ref ref, const struct clt_ledger_site *site, void *user)
{
    struct found_sites *found = user;
    struct found_site one = {ref, site->hash};
    if (site->function < CLT_FUNCTION_COUNT && clt_function_creates(site->function) &&
        clt_function_can_fail(site->function))
        CLT_APPEND(found->newest_first, found->count, one);
}

void clt_sweep_sites_add(struct clt_reader *reader, void *table)
{
    struct found_sites found = {0};
    clt_reader_each_site(reader, keep_if_creating, &found);
    for (size_t index = found.count; index-- > 0;) {
        struct found_site one = found.newest_first[index];
        struct clt_sweep_site *site =
            clt_table_get(table, &one.hash, sizeof one.hash, sizeof *site, NULL);
        *site = (struct clt_sweep_site){one.hash, clt_backtrace_of_site(reader, one.ref)};
    }
    free(found.newest_first);
}
