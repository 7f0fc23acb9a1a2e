/*
 * A report has no single objects, but it has what findings keep alive in all. Where their sum is
 * more than that, they share memory, which can only be from a site that is in several of their
 * trees.
 */
#include "report/memory.h"

#include <sys/param.h>

#include "model/kinds.h"
#include "report/support/xalloc.h"

struct site {
    const struct clt_report_finding *keeper; /* the latest */
    bool has_several;
};

static bool is_memory(clt_kind kind)
{
    return kind != CLT_NO_KIND && clt_kind_has(kind, CLT_TRAIT_MEMORY);
}

/* Notes `finding` as a keeper of the sites of a tree. Returns the bytes of those that have others.
 */
static uint64_t visit(struct clt_table *sites, const struct clt_report_finding *finding,
                      const struct clt_kept *level)
{
    uint64_t shared = 0;
    for (; level; level = level->next) {
        clt_tally(&shared, visit(sites, finding, level->keeps));
        if (!is_memory(level->objects.kind))
            continue;
        const void *identity = level->objects.created ? level->objects.created->identity : NULL;
        struct site *site = clt_table_get(sites, &identity, sizeof identity, sizeof *site, NULL);
        site->has_several |= site->keeper && site->keeper != finding;
        site->keeper = finding;
        clt_tally(&shared, site->has_several ? level->objects.bytes : 0);
    }
    return shared;
}

/* Fills in the findings of one id, which keep `total` bytes alive between them. */
static void split_id(struct clt_memory_split *split, const struct clt_report *report, unsigned id,
                     uint64_t total)
{
    struct clt_table sites = {0};
    uint64_t sum = 0, unshared = 0;
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        if (finding->id != id)
            continue;
        visit(&sites, finding, finding->keeps);
        clt_tally(&sum, finding->kept_alive_bytes);
    }
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        if (finding->id != id)
            continue;
        struct clt_memory *memory = &split->findings[index];
        if (is_memory(finding->kind) && finding->bytes > finding->borrowed_bytes)
            memory->own = finding->bytes - finding->borrowed_bytes;
        uint64_t shared = sum > total ? visit(&sites, finding, finding->keeps) : 0;
        memory->shared = MIN(shared, finding->kept_alive_bytes);
        memory->kept = finding->kept_alive_bytes - memory->shared;
        clt_tally(&unshared, memory->kept);
    }
    clt_tally(&split->shared, total > unshared ? total - unshared : 0);
    clt_table_clear(&sites);
}

struct clt_memory_split clt_memory_split_of(const struct clt_report *report)
{
    struct clt_memory_split split = {
        .findings = clt_xcalloc(report->finding_count, sizeof *split.findings)};
    struct clt_totals totals = clt_report_totals(report);
    split_id(&split, report, CLT_FINDING_LEAK, totals.kept_alive_bytes);
    split_id(&split, report, CLT_FINDING_LIVE, totals.live_kept_alive_bytes);
    return split;
}
