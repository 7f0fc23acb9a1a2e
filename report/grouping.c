/* Groups findings by id, kinds and stacks, and leaves out the suppressed ones. */
#include <string.h>

#include "report/report.h"
#include "report/support/xalloc.h"

struct finding_key {
    const void *stacks[CLT_ROLE_COUNT];
    uint64_t id, kind, expected, other_kind, argument; /* wide, so that there is no padding */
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
    struct finding_key key = {
        {0}, finding->id, finding->kind, finding->expected, finding->other_kind, finding->argument};
    for (int role = 0; role < CLT_ROLE_COUNT; role++)
        key.stacks[role] = identity_of(finding->stacks[role]);
    bool added;
    struct clt_report_finding *group =
        clt_table_get(&report->finding_index, &key, sizeof key, sizeof *group, &added);
    if (!added)
        return group;

    *group = clt_finding_blank(finding->id, finding->kind);
    memcpy(group->stacks, finding->stacks, sizeof group->stacks);
    group->is_error = clt_finding_is_error(finding->id, report->strict);
    group->printed = true;
    group->handle = finding->handle;
    group->expected = finding->expected;
    group->other_kind = finding->other_kind;
    group->argument = finding->argument;
    group->detail = finding->detail;
    CLT_APPEND(report->findings, report->finding_count, group);
    return group;
}

struct clt_report_finding *clt_report_absorb(struct clt_report *report,
                                             const struct clt_report_finding *finding)
{
    if (clt_suppressions_match(report->suppressions, finding)) {
        clt_tally(&report->suppressed, finding->count);
        return NULL;
    }
    struct clt_report_finding *group = group_of(report, finding);
    group->is_error |= finding->is_error;
    group->printed &= finding->printed;
    clt_tally(&group->count, finding->count);
    /* Misuse counts times, and has the size of one object. */
    if (!clt_finding_is_misuse(finding->id) || group->bytes == 0)
        clt_tally(&group->bytes, finding->bytes);
    clt_tally(&group->kept_alive_bytes, finding->kept_alive_bytes);
    group->objects_per_second += finding->objects_per_second;
    group->bytes_per_second += finding->bytes_per_second;
    add_tree(report, &group->keeps, finding->keeps);
    for (size_t index = 0; index < finding->retained_site_count; index++)
        clt_finding_add_retained_site(group, finding->retained_sites[index]);
    for (size_t index = 0; index < finding->names.count; index++)
        clt_examples_add(&group->names, finding->names.texts[index]);
    for (size_t index = 0; index < finding->kernels.count; index++)
        clt_examples_add(&group->kernels, finding->kernels.texts[index]);
    for (size_t index = 0; index < finding->region_count; index++)
        clt_finding_add_region(group, finding->regions[index]);
    return group;
}
