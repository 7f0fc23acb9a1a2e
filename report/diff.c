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
#include "report/support/xalloc.h"

/* How far along a family a site is looked for, which keeps the search linear. */
#define NEIGHBOURS 256

struct family {
    struct clt_change **sites;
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
    const struct clt_source_frame **frames = clt_xcalloc(stack->depth, sizeof *frames);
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

static struct clt_change *site_of(struct pairing *pairing, const struct clt_report_finding *finding)
{
    const struct clt_backtrace *stack = clt_finding_stack(finding);
    uintptr_t key[] = {finding->id, finding->kind, (uintptr_t)(stack ? stack->identity : NULL)};
    bool added;
    struct clt_change *site = clt_table_get(&pairing->sites, key, sizeof key, sizeof *site, &added);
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
        struct clt_change *site = site_of(pairing, finding);
        if (site->after.count == 0)
            site->finding = finding;
        struct clt_amount *amount = is_newer ? &site->after : &site->before;
        clt_tally(&amount->count, finding->count);
        clt_tally(&amount->bytes, finding->bytes);
    }
}

static int by_place(const void *first, const void *second)
{
    const struct clt_change *left = *(struct clt_change *const *)first,
                            *right = *(struct clt_change *const *)second;
    return clt_backtrace_compare(clt_finding_stack(left->finding),
                                 clt_finding_stack(right->finding));
}

static bool is_gone(const struct clt_change *site)
{
    return site->before.count > 0 && site->after.count == 0;
}

static bool is_same(struct clt_amount left, struct clt_amount right)
{
    return left.count == right.count && left.bytes == right.bytes;
}

/* Gives `site` the past of `old`, and `old` that of `site`. */
static void trade_pasts(struct clt_change *site, struct clt_change *old)
{
    struct clt_amount past = site->before;
    site->before = old->before;
    old->before = past;
}

/* A site whose figures are those that another had is that one, on another line. */
static void pair_equal(struct family *family)
{
    for (size_t index = 0; index < family->count; index++) {
        struct clt_change *site = family->sites[index];
        size_t other = index > NEIGHBOURS ? index - NEIGHBOURS : 0;
        for (; other < family->count && other <= index + NEIGHBOURS; other++) {
            struct clt_change *old = family->sites[other];
            if (site->after.count == 0 || is_same(site->before, site->after))
                break;
            if (is_same(old->before, site->after) && !is_same(old->before, old->after))
                trade_pasts(site, old);
        }
    }
}

/* Pairs the rest of what is gone with what is new, in the order of their lines. */
static void pair_in_order(struct family *family)
{
    size_t gone = 0;
    for (size_t index = 0; index < family->count; index++) {
        struct clt_change *site = family->sites[index];
        while (gone < family->count && !is_gone(family->sites[gone]))
            gone++;
        if (gone < family->count && site->before.count == 0 && site->after.count > 0)
            trade_pasts(site, family->sites[gone]);
    }
}

static void add_changes(struct clt_diff *diff, struct family *family)
{
    clt_array_sort(family->sites, family->count, sizeof *family->sites, by_place);
    pair_equal(family);
    pair_in_order(family);

    /* A pairing is a guess: only the family's total proves a new error. */
    uint64_t before = 0, after = 0;
    for (size_t index = 0; index < family->count; index++) {
        clt_tally(&before, family->sites[index]->before.count);
        clt_tally(&after, family->sites[index]->after.count);
    }
    for (size_t index = 0; index < family->count; index++) {
        struct clt_change change = *family->sites[index];
        if (is_same(change.before, change.after))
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
