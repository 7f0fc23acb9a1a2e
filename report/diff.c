/*
 * Pairs the sites of two reports.
 *
 * Another build moves lines and offsets. So sites whose stacks go through the same functions form a
 * family, within which a site that is gone is paired with one that is new.
 *
 * A report of cltrack 0.1, or one made without runtime frames, knows less of a stack. Where one has
 * such a stack, the stacks that it could stand for are compared as 0.1 would have recorded them.
 */
#include "report/diff.h"

#include <stdlib.h>
#include <string.h>

#include "report/findings.h"
#include "report/support/xalloc.h"
#include "report/symbols/outline.h"

/* How far along a family a site is looked for, which keeps the search linear. */
#define NEIGHBOURS 256

struct family {
    struct clt_change **sites;
    size_t count;
};

struct pairing {
    bool same_build;
    struct clt_table old_outlines; /* a set: those of stacks that 0.1 would record the same */
    struct clt_table sites;
    struct clt_table families;
};

/* The same for sites in the same functions, whatever their lines, offsets and folders. */
static const void *outline_of(const struct clt_backtrace *stack)
{
    struct clt_outline outline;
    clt_outline_of(stack, &outline);
    for (size_t index = 0; index < outline.depth; index++)
        outline.frames[index] = clt_source_frame_intern(
            &(struct clt_source_frame){.function = clt_outline_name(outline.frames[index])});
    return clt_backtrace_intern(stack ? stack->call : NULL, outline.frames, outline.depth);
}

static const struct clt_backtrace *stack_of(const struct clt_report_finding *finding,
                                            const struct clt_variant *variant)
{
    struct clt_report_finding part = clt_finding_narrowed(finding, variant);
    return clt_finding_stack(&part);
}

static void add_old_outlines(struct pairing *pairing, const struct clt_report *report)
{
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        for (struct clt_variant *variant = finding->variants; variant; variant = variant->next) {
            const struct clt_backtrace *stack = stack_of(finding, variant);
            const void *outline = outline_of(stack);
            if (clt_backtrace_as_of_0_1(stack) == stack)
                clt_table_add(&pairing->old_outlines, &outline, sizeof outline);
        }
    }
}

static const struct clt_backtrace *comparable(struct pairing *pairing,
                                              const struct clt_backtrace *stack)
{
    const struct clt_backtrace *old = clt_backtrace_as_of_0_1(stack);
    if (old == stack)
        return stack;
    const void *outline = outline_of(old);
    return clt_table_find(&pairing->old_outlines, &outline, sizeof outline) ? old : stack;
}

static struct clt_change *site_of(struct pairing *pairing, const struct clt_report_finding *finding,
                                  const struct clt_backtrace *stack)
{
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

static void add_finding(struct clt_change *site, const struct clt_report_finding *finding)
{
    if (site->after.count == 0) {
        site->finding = finding;
        return;
    }
    const struct clt_report_finding *last =
        site->other_count ? site->others[site->other_count - 1] : site->finding;
    if (site->other_count < CLT_EXAMPLES_MAX && last != finding)
        site->others[site->other_count++] = finding;
}

static void add_sites(struct pairing *pairing, const struct clt_report *report, bool is_newer)
{
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        for (struct clt_variant *variant = finding->variants; variant; variant = variant->next) {
            struct clt_change *site =
                site_of(pairing, finding, comparable(pairing, stack_of(finding, variant)));
            add_finding(site, finding);
            struct clt_amount *amount = is_newer ? &site->after : &site->before;
            clt_tally(&amount->count, variant->count);
            /* Misuse has the size of one object. */
            if (!clt_finding_is_misuse(finding->id) || amount->bytes == 0)
                clt_tally(&amount->bytes, variant->bytes);
        }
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
    add_old_outlines(&pairing, older);
    add_old_outlines(&pairing, newer);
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
    clt_table_clear(&pairing.old_outlines);
    clt_array_sort(diff.changes, diff.count, sizeof *diff.changes, by_growth);
    return diff;
}
