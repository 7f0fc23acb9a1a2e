/* Gathers the creating calls of a run from its ledgers. */
#include "cli/sweep_sites.h"

#include <stdlib.h>
#include <utarray.h>

#include "cli/support.h"
#include "model/names.h"

static void keep_if_creating(clt_ref ref, const struct clt_ledger_site *site, void *user)
{
    if (site->function < CLT_FUNCTION_COUNT && clt_function_creates(site->function) &&
        clt_function_can_fail(site->function))
        utarray_push_back((UT_array *)user, &ref);
}

static void add_site(struct clt_sweep_site **table, struct clt_view *view, clt_ref ref)
{
    struct clt_ledger_site found;
    if (!clt_view_site(view, ref, &found))
        return;
    struct clt_sweep_site *site;
    HASH_FIND(hh, *table, &found.hash, sizeof found.hash, site);
    if (site)
        return;
    site = clt_must(calloc(1, sizeof *site));
    site->hash = found.hash;
    site->stack = clt_backtrace_of_site(view, ref);
    HASH_ADD(hh, *table, hash, sizeof site->hash, site);
}

void clt_sweep_sites_add(struct clt_view *view, void *table)
{
    static const UT_icd refs = {.sz = sizeof(clt_ref)};
    UT_array newest_first;
    utarray_init(&newest_first, &refs);
    clt_view_each_site(view, keep_if_creating, &newest_first);
    for (const clt_ref *ref = utarray_back(&newest_first); ref;
         ref = utarray_prev(&newest_first, ref))
        add_site(table, view, *ref);
    utarray_done(&newest_first);
}

void clt_sweep_sites_free(struct clt_sweep_site *sites)
{
    struct clt_sweep_site *site = sites;
    HASH_CLEAR(hh, sites);
    while (site) {
        struct clt_sweep_site *next = site->hh.next;
        free(site);
        site = next;
    }
}
