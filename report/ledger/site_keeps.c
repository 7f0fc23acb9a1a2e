/* Takes a second pass over the ledger, but only if a site that could be growth keeps anything. */
#include "report/ledger/site_keeps.h"

#include <stdlib.h>

#include "report/ledger/growth.h"

struct site {
    bool is_due;
    struct clt_owners owners;
    struct clt_kept_list kept;
};

struct pass {
    struct clt_site_keeps *keeps;
    struct clt_reader *reader;
    /* The record before, whose site is mostly the next one's too. */
    struct site *site;
    clt_ref created;
    clt_kind kind;
};

static struct site *site_of(struct clt_site_keeps *keeps, clt_ref created, clt_kind kind)
{
    uint32_t key[] = {created, kind};
    return clt_table_get(&keeps->sites, key, sizeof key, sizeof(struct site), NULL);
}

void clt_site_keeps_expire(struct clt_site_keeps *keeps, const struct clt_live_counts *counts,
                           struct clt_site_usage site)
{
    if (counts->has_kept_alive && counts->count >= CLT_GROWTH_OBJECTS_MIN)
        keeps->is_due = site_of(keeps, site.site, site.kind)->is_due = true;
}

static void add_owner(clt_ref ref, const struct clt_record *record, void *user)
{
    struct pass *pass = user;
    if (!pass->site || pass->created != record->created || pass->kind != record->kind) {
        pass->created = record->created;
        pass->kind = record->kind;
        pass->site = site_of(pass->keeps, pass->created, pass->kind);
    }
    if (pass->site->is_due && clt_record_is_leak(record, 0))
        clt_owners_add(&pass->site->owners, pass->reader, &(struct clt_sighting){ref, *record});
}

void clt_site_keeps_refresh(struct clt_site_keeps *keeps, struct clt_reader *reader)
{
    if (!keeps->is_due)
        return;
    clt_reader_each_record(reader, add_owner, &(struct pass){.keeps = keeps, .reader = reader});
    struct clt_kept_walks walks = {.reader = reader};
    for (struct site *site = clt_table_first(&keeps->sites); site; site = clt_table_next(site)) {
        if (!site->is_due)
            continue;
        /* If the shutdown began between the two passes, the older list is the better one. */
        struct clt_kept_list now = clt_kept_walk(&walks, &site->owners);
        bool is_better = now.count >= site->kept.count;
        free(is_better ? site->kept.items : now.items);
        if (is_better)
            site->kept = now;
        site->is_due = false;
    }
    clt_kept_walks_end(&walks);
    keeps->is_due = false;
}

const struct clt_kept_list *clt_site_keeps_of(struct clt_site_keeps *keeps,
                                              struct clt_site_usage site)
{
    return &site_of(keeps, site.site, site.kind)->kept;
}

void clt_site_keeps_clear(struct clt_site_keeps *keeps)
{
    for (struct site *site = clt_table_first(&keeps->sites); site; site = clt_table_next(site))
        free(site->kept.items);
    clt_table_clear(&keeps->sites);
}
