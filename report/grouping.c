/* Groups findings by id, kinds and sites, and leaves out the suppressed ones. */
#include <stdlib.h>
#include <sys/param.h>
#include <utlist.h>

#include "core/options/severity.h"
#include "report/report.h"
#include "report/support/xalloc.h"

struct finding_key {
    const void *stacks[CLT_ROLE_COUNT];
    uint64_t id, kind, expected, other_kind, argument, error; /* wide, for no padding */
};

struct variant_key {
    const struct clt_report_finding *group;
    const void *stacks[CLT_ROLE_COUNT];
};

struct kept_key {
    struct clt_kept **level;
    const void *created;
    uint64_t kind;
};

static const void *identity_of(const struct clt_backtrace *stack)
{
    return stack ? stack->identity : NULL;
}

struct clt_kept *clt_report_add_kept(struct clt_report *report, struct clt_kept **level,
                                     struct clt_holding objects, const char *name)
{
    struct kept_key key = {level, identity_of(objects.created), objects.kind};
    bool added;
    struct clt_kept *node =
        clt_table_get(&report->kept_index, &key, sizeof key, sizeof *node, &added);
    if (added) {
        node->objects = (struct clt_holding){.created = objects.created, .kind = objects.kind};
        node->next = *level;
        *level = node;
    }
    clt_tally(&node->objects.count, objects.count);
    clt_tally(&node->objects.bytes, objects.bytes);
    if (!node->name)
        node->name = name;
    return node;
}

static void add_tree(struct clt_report *report, struct clt_kept **level,
                     const struct clt_kept *from)
{
    for (; from; from = from->next)
        add_tree(report, &clt_report_add_kept(report, level, from->objects, from->name)->keeps,
                 from->keeps);
}

static struct clt_report_finding *group_of(struct clt_report *report,
                                           const struct clt_report_finding *finding)
{
    struct finding_key key = {{0},
                              finding->id,
                              finding->kind,
                              finding->expected,
                              finding->other_kind,
                              finding->argument,
                              finding->error};
    /* Objects of one site are one finding, whichever of them were retained, and where. */
    for (int role = 0; role < CLT_ROLE_COUNT; role++) {
        if (role != CLT_ROLE_RETAINED)
            key.stacks[role] = identity_of(finding->stacks[role]);
    }
    bool added;
    struct clt_report_finding *group =
        clt_table_get(&report->finding_index, &key, sizeof key, sizeof *group, &added);
    if (!added)
        return group;

    *group = clt_finding_blank(finding->id, finding->kind);
    group->is_error = false;
    group->printed = true;
    group->handle = finding->handle;
    group->expected = finding->expected;
    group->other_kind = finding->other_kind;
    group->argument = finding->argument;
    group->error = finding->error;
    group->arrival = (uint32_t)report->finding_count;
    group->cause = finding->cause;
    group->detail = finding->detail;
    CLT_APPEND(report->findings, report->finding_count, group);
    return group;
}

/* Adds what a variant has of its own. */
static void add_part(struct clt_report_finding *sum, const struct clt_report_finding *part)
{
    for (int role = 0; role < CLT_ROLE_COUNT; role++) {
        if (!sum->stacks[role])
            sum->stacks[role] = part->stacks[role];
    }
    clt_tally(&sum->count, part->count);
    clt_tally(&sum->reachable, part->reachable);
    clt_tally(&sum->lost, part->lost);
    clt_finding_tally_bytes(part->id, &sum->bytes, part->bytes);
    for (size_t index = 0; index < part->retained_site_count; index++)
        clt_finding_add_retained_site(sum, part->retained_sites[index]);
}

static void add_variant(struct clt_report *report, struct clt_report_finding *group,
                        const struct clt_report_finding *part)
{
    struct variant_key key = {group, {0}};
    for (int role = 0; role < CLT_ROLE_COUNT; role++)
        key.stacks[role] = part->stacks[role] ? part->stacks[role]->exact_identity : NULL;
    bool added;
    struct clt_variant *variant =
        clt_table_get(&report->variant_index, &key, sizeof key, sizeof *variant, &added);
    if (added)
        DL_APPEND(group->variants, variant);

    struct clt_report_finding sum = clt_finding_narrowed(group, variant);
    add_part(&sum, part);
    struct clt_variant grown = clt_variant_of(&sum);
    grown.next = variant->next;
    grown.prev = variant->prev;
    *variant = grown;
    add_part(group, part);
}

static void note_excess(struct clt_report *report, const struct clt_ruling *ruling)
{
    const struct clt_rule *rule = ruling->exceeded;
    struct clt_excess *excess =
        clt_table_get(&report->excesses, &rule, sizeof rule, sizeof *excess, NULL);
    *excess = (struct clt_excess){rule, ruling->matched, clt_finding_stack(ruling->finding)};
}

/* Takes the rulings of one finding. `shares` sums what this process has of each group. */
static struct clt_report_finding *absorb(struct clt_report *report, struct clt_sums *shares,
                                         const struct clt_ruling *rulings, size_t count)
{
    const struct clt_report_finding *finding = rulings->finding;
    struct clt_report_finding *group = NULL;
    double share = 1;
    for (const struct clt_ruling *ruling = rulings; ruling < rulings + count; ruling++) {
        struct clt_report_finding part = clt_ruling_part(ruling);
        if (ruling->is_hidden) {
            clt_tally(&report->suppressed, part.count);
            share -= part.count ? (double)part.count / (double)finding->count : 0;
            continue;
        }
        if (ruling->exceeded)
            note_excess(report, ruling);
        if (!group)
            group = group_of(report, &part);
        add_variant(report, group, &part);
        clt_sums_add(shares, group, ruling);
        group->is_error |= clt_severity_revise(report->options, part.id,
                                               clt_finding_is_reachable(&part), part.is_error);
    }
    if (!group)
        return NULL;
    const struct clt_quantity *sum = clt_sum_of(shares, group);
    group->largest_share.count = MAX(group->largest_share.count, sum->of[CLT_MEASURE_COUNT]);
    group->largest_share.bytes = MAX(group->largest_share.bytes, sum->of[CLT_MEASURE_BYTES]);
    group->printed &= finding->printed;
    clt_tally(&group->borrowed_bytes, finding->borrowed_bytes);
    clt_tally(&group->kept_alive_bytes, finding->kept_alive_bytes);
    group->objects_per_second += finding->objects_per_second * MAX(share, 0);
    group->bytes_per_second += finding->bytes_per_second * MAX(share, 0);
    add_tree(report, &group->keeps, finding->keeps);
    for (size_t index = 0; index < finding->names.count; index++)
        clt_examples_add(&group->names, finding->names.texts[index]);
    for (size_t index = 0; index < finding->kernels.count; index++)
        clt_examples_add(&group->kernels, finding->kernels.texts[index]);
    for (size_t index = 0; index < finding->region_count; index++)
        clt_finding_add_region(group, finding->regions[index]);
    return group;
}

struct clt_report_finding **clt_report_absorb_all(struct clt_report *report,
                                                  const struct clt_report_finding *findings,
                                                  size_t count)
{
    size_t ruling_count;
    struct clt_ruling *rulings = clt_rulings_new(findings, count, &ruling_count);
    if (report->suppressions)
        clt_suppressions_judge(report->suppressions, rulings, ruling_count);
    struct clt_report_finding **groups = clt_xcalloc(count, sizeof *groups);
    struct clt_sums shares = {0};
    for (size_t index = 0, end = 0; index < count; index++) {
        size_t first = end;
        while (end < ruling_count && rulings[end].finding == &findings[index])
            end++;
        groups[index] = absorb(report, &shares, rulings + first, end - first);
    }
    clt_sums_clear(&shares);
    free(rulings);
    return groups;
}

struct clt_report_finding *clt_report_absorb(struct clt_report *report,
                                             const struct clt_report_finding *finding)
{
    struct clt_report_finding **groups = clt_report_absorb_all(report, finding, 1);
    struct clt_report_finding *group = groups[0];
    free(groups);
    return group;
}
