/*
 * Pairs the sites of two reports.
 *
 * Another build moves lines and offsets. So sites whose stacks go through the same functions form a
 * family, within which a site that is gone is paired with one that is new.
 */
#include "report/diff.h"

#include <stdlib.h>
#include <string.h>

#include "report/findings.h"
#include "report/memory.h"

struct site {
    struct clt_change change;
    bool in_older;
    bool in_newer;
};

struct family {
    struct site **sites;
    size_t count;
};

struct pairing {
    bool same_build;
    struct clt_table sites;
    struct clt_table families;
};

static const char *file_name(const char *path)
{
    return path ? clt_text_intern(basename(path)) : NULL;
}

/* The same for stacks through the same functions, whatever their lines, offsets and folders. */
static const void *outline_of(const struct clt_backtrace *stack)
{
    if (!stack)
        return NULL;
    const struct clt_source_frame **frames = clt_must_calloc(stack->depth, sizeof *frames);
    for (size_t index = 0; index < stack->depth; index++) {
        const struct clt_source_frame *frame = stack->frames[index];
        struct clt_source_frame outline = {.function = frame->function};
        if (!frame->function)
            outline.module = file_name(frame->module);
        frames[index] = clt_source_frame_intern(&outline);
    }
    const struct clt_backtrace *outline = clt_backtrace_intern(stack->call, frames, stack->depth);
    free(frames);
    return outline;
}

static struct site *site_of(struct pairing *pairing, const struct clt_report_finding *finding)
{
    const struct clt_backtrace *stack = clt_finding_stack(finding);
    uintptr_t key[] = {finding->id, finding->kind, (uintptr_t)(stack ? stack->identity : NULL)};
    bool added;
    struct site *site = clt_table_get(&pairing->sites, key, sizeof key, sizeof *site, &added);
    if (added) {
        if (!pairing->same_build)
            key[2] = (uintptr_t)outline_of(stack);
        struct family *family =
            clt_table_get(&pairing->families, key, sizeof key, sizeof *family, NULL);
        CLT_APPEND(family->sites, family->count, site);
    }
    return site;
}

static void add_sites(struct pairing *pairing, const struct clt_report *report, bool is_newer)
{
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        struct site *site = site_of(pairing, finding);
        struct clt_amount *amount = is_newer ? &site->change.after : &site->change.before;
        clt_tally(&amount->count, finding->count);
        clt_tally(&amount->bytes, finding->bytes);
        if (!site->in_newer)
            site->change.finding = finding;
        site->in_older |= !is_newer;
        site->in_newer |= is_newer;
    }
}

static int by_place(const void *first, const void *second)
{
    const struct site *left = *(struct site *const *)first, *right = *(struct site *const *)second;
    return clt_backtrace_compare(clt_finding_stack(left->change.finding),
                                 clt_finding_stack(right->change.finding));
}

/* Pairs what is gone with what is new, in the order of their lines. */
static void pair_moved(struct family *family, bool only_equal)
{
    size_t gone = 0;
    for (size_t index = 0; index < family->count; index++) {
        struct site *site = family->sites[index];
        if (site->in_older || !site->in_newer)
            continue;
        while (gone < family->count &&
               (family->sites[gone]->in_newer || !family->sites[gone]->in_older))
            gone++;
        if (gone == family->count)
            return;
        struct site *old = family->sites[gone];
        if (only_equal &&
            memcmp(&old->change.before, &site->change.after, sizeof(struct clt_amount)) != 0)
            continue;
        site->change.before = old->change.before;
        site->in_older = true;
        *old = (struct site){.change.finding = old->change.finding};
    }
}

static void add_changes(struct clt_diff *diff, struct family *family)
{
    clt_array_sort(family->sites, family->count, sizeof *family->sites, by_place);
    pair_moved(family, true);
    pair_moved(family, false);

    /* A line may have moved to where another was: only the family's total proves a new error. */
    uint64_t before = 0, after = 0;
    for (size_t index = 0; index < family->count; index++) {
        clt_tally(&before, family->sites[index]->change.before.count);
        clt_tally(&after, family->sites[index]->change.after.count);
    }
    for (size_t index = 0; index < family->count; index++) {
        struct clt_change change = family->sites[index]->change;
        if (memcmp(&change.before, &change.after, sizeof change.before) == 0)
            continue;
        change.is_new_error =
            change.finding->is_error && change.after.count > change.before.count && after > before;
        diff->new_errors += change.is_new_error;
        diff->grown += clt_change_grew(&change);
        CLT_APPEND(diff->changes, diff->count, change);
    }
}

bool clt_change_grew(const struct clt_change *change)
{
    return change->after.count > change->before.count || change->after.bytes > change->before.bytes;
}

static int by_growth(const void *first, const void *second)
{
    const struct clt_change *left = first, *right = second;
    int order = CLT_COMPARE(right->is_new_error, left->is_new_error);
    if (order == 0)
        order = CLT_COMPARE(clt_change_grew(right), clt_change_grew(left));
    /* The differences, with each subtrahend moved to the other side. */
    if (order == 0)
        order = CLT_COMPARE(right->after.bytes + left->before.bytes,
                            left->after.bytes + right->before.bytes);
    if (order == 0)
        order = CLT_COMPARE(right->after.count + left->before.count,
                            left->after.count + right->before.count);
    return order ? order
                 : clt_backtrace_compare(clt_finding_stack(left->finding),
                                         clt_finding_stack(right->finding));
}

static bool share_a_process(const struct clt_report *older, const struct clt_report *newer)
{
    uint64_t identity = older->process_count ? older->processes[0]->identity : 0;
    for (size_t index = 0; identity && index < newer->process_count; index++) {
        if (newer->processes[index]->identity == identity)
            return true;
    }
    return false;
}

struct clt_diff clt_report_diff(const struct clt_report *older, const struct clt_report *newer)
{
    struct pairing pairing = {.same_build = share_a_process(older, newer)};
    add_sites(&pairing, older, false);
    add_sites(&pairing, newer, true);

    struct clt_diff diff = {.newer = newer};
    for (struct family *family = clt_table_first(&pairing.families); family;
         family = clt_table_next(family)) {
        add_changes(&diff, family);
        free(family->sites);
    }
    clt_table_clear(&pairing.families);
    clt_table_clear(&pairing.sites);
    clt_array_sort(diff.changes, diff.count, sizeof *diff.changes, by_growth);
    return diff;
}
