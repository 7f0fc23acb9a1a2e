/* Groups held records by their sites' refs, so that symbols are needed once for each group. */
#include "report/ledger/leaks.h"

#include <stdlib.h>

#include "model/kinds.h"
#include "report/findings.h"
#include "report/ledger/kept_alive.h"
#include "report/ledger/sites.h"
#include "report/support/xalloc.h"

struct group_key {
    uint32_t kind;
    clt_ref created;
    clt_ref retained;
};

/* A few distinct refs. */
struct refs {
    clt_ref items[CLT_RETAINED_SITES_MAX];
    size_t count;
};

struct group {
    struct clt_report_finding finding;
    struct refs retained_sites;
    struct refs labels;
    struct clt_owners owners;
};

struct grouping {
    struct clt_reader *reader;
    clt_finding_id id;
    uint32_t epoch;
    bool was_scanned;
    struct clt_table groups;
};

static void add_ref(struct refs *refs, clt_ref ref)
{
    if (!ref || refs->count == CLT_RETAINED_SITES_MAX)
        return;
    for (size_t index = 0; index < refs->count; index++) {
        if (refs->items[index] == ref)
            return;
    }
    refs->items[refs->count++] = ref;
}

static void add_record(clt_ref ref, const struct clt_record *record, void *user)
{
    struct grouping *grouping = user;
    if (!clt_record_is_leak(record, grouping->epoch))
        return;

    struct group_key key = {record->kind, record->created, record->last_site};
    bool added;
    struct group *group = clt_table_get(&grouping->groups, &key, sizeof key, sizeof *group, &added);
    struct clt_report_finding *finding = &group->finding;
    if (added)
        *finding = clt_finding_blank(grouping->id, record->kind);
    finding->count += clt_record_count(record);
    clt_tally(&finding->bytes, clt_record_bytes(record));
    if (clt_kind_has(record->kind, CLT_TRAIT_MEMORY) && !(record->flags & CLT_RECORD_OWNS_MEMORY))
        clt_tally(&finding->borrowed_bytes, clt_record_bytes(record));
    if (grouping->was_scanned)
        clt_tally(record->flags & CLT_RECORD_REACHABLE ? &finding->reachable : &finding->lost,
                  clt_record_count(record));
    if (record->kind == CLT_SUB_BUFFER)
        clt_finding_add_region(finding, (struct clt_region){record->origin, record->bytes});

    struct clt_sighting object = {ref, *record};
    struct clt_details details = clt_sighting_details(grouping->reader, &object);
    add_ref(&group->labels, clt_record_label(record, &details));
    for (size_t index = 0; index < CLT_RETAIN_SITES && details.retained[index]; index++)
        add_ref(&group->retained_sites, details.retained[index]);
    if (details.name && finding->names.count < CLT_EXAMPLES_MAX)
        clt_examples_add(&finding->names, clt_sighting_name(grouping->reader, &object));
    clt_owners_add(&group->owners, grouping->reader, &object);
}

static struct clt_report_finding finding_of(struct clt_ledger_source source, struct group *group)
{
    const struct group_key *key = clt_table_key(group);
    struct clt_report_finding *finding = &group->finding;
    finding->stacks[CLT_ROLE_CREATED] = clt_backtrace_of_site(source.reader, key->created);
    finding->stacks[CLT_ROLE_RETAINED] = clt_backtrace_of_site(source.reader, key->retained);
    finding->stacks[CLT_ROLE_INJECTED] = source.process->injected;
    clt_finding_add_retained_site(finding, finding->stacks[CLT_ROLE_RETAINED]);
    for (size_t index = 0; index < group->retained_sites.count; index++)
        clt_finding_add_retained_site(
            finding, clt_backtrace_of_site(source.reader, group->retained_sites.items[index]));
    for (size_t index = 0; index < group->labels.count; index++)
        clt_examples_add(&finding->kernels,
                         clt_reader_text(source.reader, group->labels.items[index]));
    return *finding;
}

void clt_leaks_collect(struct clt_ledger_source source, clt_finding_id id, uint32_t epoch)
{
    struct grouping grouping = {source.reader,
                                id,
                                epoch,
                                id == CLT_FINDING_LEAK &&
                                    clt_reader_summary(source.reader).was_scanned,
                                {0}};
    clt_reader_each_record(source.reader, add_record, &grouping);

    struct clt_report_finding *found =
        clt_xcalloc(clt_table_count(&grouping.groups), sizeof *found);
    size_t count = 0;
    for (struct group *group = clt_table_first(&grouping.groups); group;
         group = clt_table_next(group))
        found[count++] = finding_of(source, group);
    struct clt_report_finding **added = clt_report_absorb_all(source.report, found, count);
    struct clt_report_finding **next = added;
    free(found);

    /* Groups whose sites are on the same source lines become one finding, with all their owners. */
    struct clt_table owners_by_finding = {0};
    for (struct group *group = clt_table_first(&grouping.groups); group;
         group = clt_table_next(group)) {
        struct clt_report_finding *finding = *next++;
        clt_finding_add_process(finding, source.process->index);
        for (size_t index = 0; finding && index < group->owners.count; index++) {
            struct clt_owners *owners =
                clt_table_get(&owners_by_finding, &finding, sizeof finding, sizeof *owners, NULL);
            CLT_APPEND(owners->items, owners->count, group->owners.items[index]);
        }
        free(group->owners.items);
    }
    clt_table_clear(&grouping.groups);
    free(added);

    struct clt_kept_walks walks = {.reader = source.reader};
    for (struct clt_owners *owners = clt_table_first(&owners_by_finding); owners;
         owners = clt_table_next(owners)) {
        struct clt_report_finding *const *finding = clt_table_key(owners);
        struct clt_kept_list kept = clt_kept_walk(&walks, owners);
        clt_kept_list_add_to(&kept, source.report, source.reader, *finding, NULL);
        free(kept.items);
    }
    clt_tally(id == CLT_FINDING_LEAK ? &source.report->kept_alive_bytes
                                     : &source.report->live_kept_alive_bytes,
              walks.bytes);
    clt_kept_walks_end(&walks);
    clt_table_clear(&owners_by_finding);
}
