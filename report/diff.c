/*
 * Lists the sites of two reports, and judges what changed.
 *
 * Another build moves lines and offsets. So sites with the same outline form a family, within which
 * a site that is gone is paired with one that is new.
 *
 * A report of cltrack 0.1, or one made without runtime frames, knows less of a stack. Where one has
 * such a stack, the stacks that it could stand for are compared as 0.1 would have recorded them.
 */
#include "report/diff.h"

#include <stdlib.h>

#include "report/fingerprint.h"
#include "report/pairing.h"
#include "report/support/xalloc.h"

struct site_key {
    uint64_t id, kind, size_class; /* wide, so that there is no padding */
    const void *stack;
};

struct site_list {
    struct clt_diff_site **sites;
    size_t count;
};

struct pairing {
    bool same_build;
    struct clt_table old_outlines; /* a set: those of stacks that 0.1 would record the same */
    struct clt_table sites;
    struct clt_table families; /* of struct site_list */
    struct clt_table kinds;    /* the same, with all sites of one id and kind */
};

/* The same for sites in the same functions, whatever their lines, offsets and folders. */
static const struct clt_backtrace *interned_outline(const char *call,
                                                    const struct clt_backtrace *stack)
{
    struct clt_outline outline;
    clt_outline_of(stack, &outline);
    for (size_t index = 0; index < outline.depth; index++)
        outline.frames[index] = clt_source_frame_intern(
            &(struct clt_source_frame){.function = clt_outline_name(outline.frames[index])});
    return clt_backtrace_intern(call, outline.frames, outline.depth);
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
            const void *outline = interned_outline(NULL, stack);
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
    const void *outline = interned_outline(NULL, old);
    return clt_table_find(&pairing->old_outlines, &outline, sizeof outline) ? old : stack;
}

static void add_to_list(struct clt_table *lists, struct site_key key, struct clt_diff_site *site)
{
    struct site_list *list = clt_table_get(lists, &key, sizeof key, sizeof *list, NULL);
    CLT_APPEND(list->sites, list->count, site);
}

static struct clt_diff_site *site_of(struct pairing *pairing,
                                     const struct clt_report_finding *finding,
                                     const struct clt_backtrace *stack)
{
    struct site_key key = {finding->id, finding->kind, 0, stack ? stack->identity : NULL};
    bool added;
    struct clt_diff_site *site =
        clt_table_get(&pairing->sites, &key, sizeof key, sizeof *site, &added);
    if (!added)
        return site;
    site->stack = stack;
    site->outline = interned_outline(clt_lasting_call(finding, stack), stack);
    if (!pairing->same_build) {
        add_to_list(&pairing->kinds, (struct site_key){.id = key.id, .kind = key.kind}, site);
        struct clt_outline outline;
        clt_outline_of(stack, &outline);
        key.size_class = clt_size_class(finding, &outline);
        key.stack = site->outline;
    }
    add_to_list(&pairing->families, key, site);
    return site;
}

/* The site's own finding is an error, if one of them is. */
static void add_finding(struct clt_change *site, const struct clt_report_finding *finding)
{
    if (site->after.count == 0) {
        site->finding = finding;
        return;
    }
    const struct clt_report_finding *last =
        site->other_count ? site->others[site->other_count - 1] : site->finding;
    if (finding == last || finding == site->finding)
        return;
    const struct clt_report_finding *other = finding;
    if (finding->is_error && !site->finding->is_error) {
        other = site->finding;
        site->finding = finding;
    }
    if (site->other_count < CLT_EXAMPLES_MAX)
        site->others[site->other_count++] = other;
}

static void add_amount(unsigned id, struct clt_amount *sum, struct clt_amount part)
{
    clt_tally(&sum->count, part.count);
    clt_finding_tally_bytes(id, &sum->bytes, part.bytes);
    clt_tally(&sum->kept_alive_bytes, part.kept_alive_bytes);
    clt_tally(&sum->excused, part.excused);
}

static void add_sites(struct pairing *pairing, const struct clt_report *report, bool is_newer)
{
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        bool is_excused = !finding->is_error && clt_finding_is_reachable(finding);
        for (struct clt_variant *variant = finding->variants; variant; variant = variant->next) {
            struct clt_diff_site *site =
                site_of(pairing, finding, comparable(pairing, stack_of(finding, variant)));
            add_finding(&site->change, finding);
            struct clt_amount *sum = is_newer ? &site->change.after : &site->change.before;
            add_amount(
                finding->id, sum,
                (struct clt_amount){variant->count, variant->bytes,
                                    variant == finding->variants ? finding->kept_alive_bytes : 0,
                                    is_excused ? variant->count : 0});
        }
    }
}

/* `family` may be NULL. */
static struct clt_change total_of(const struct site_list *family)
{
    struct clt_change total = {0};
    for (size_t index = 0; family && index < family->count; index++) {
        const struct clt_change *site = &family->sites[index]->change;
        add_amount(site->finding->id, &total.before, site->before);
        add_amount(site->finding->id, &total.after, site->after);
    }
    return total;
}

/*
 * How far a count rises depends on how long a run takes, and so does whether the rise is noticed.
 * So growth is new only if the older run had none there, nor ended with half as many objects.
 */
static bool is_new_growth(const struct pairing *pairing, const struct site_list *family,
                          const struct clt_change *total)
{
    struct site_key key = *(const struct site_key *)clt_table_key(family);
    key.id = CLT_FINDING_LEAK;
    uint64_t leaked = total_of(clt_table_find(&pairing->families, &key, sizeof key)).before.count;
    return total->before.count == 0 && leaked <= total->after.count / 2;
}

static uint64_t memory_of(struct clt_amount amount)
{
    return amount.bytes + amount.kept_alive_bytes;
}

static bool has_more_errors(const struct clt_change *change)
{
    return change->after.count + change->before.excused >
           change->before.count + change->after.excused;
}

/* A pairing is a guess: only the family's `total` proves that a site is worse. */
static bool is_worse(const struct clt_change *site, const struct clt_change *total)
{
    if (site->after.count > site->before.count && total->after.count > total->before.count)
        return true;
    if (!clt_finding_is_reachable(site->finding) && has_more_errors(site) && has_more_errors(total))
        return true;
    return clt_finding_is_held(site->finding->id) &&
           clt_is_clearly_more(memory_of(site->before), memory_of(site->after)) &&
           memory_of(total->after) > memory_of(total->before);
}

static void add_changes(struct clt_diff *diff, const struct pairing *pairing,
                        const struct site_list *family)
{
    struct clt_change total = total_of(family);
    bool is_noise = family->sites[0]->change.finding->id == CLT_FINDING_GROWTH &&
                    !is_new_growth(pairing, family, &total);
    for (size_t index = 0; index < family->count; index++) {
        struct clt_change change = family->sites[index]->change;
        change.is_new_error = change.finding->is_error && !is_noise && is_worse(&change, &total);
        if (!change.is_new_error && clt_amounts_are_same(change.before, change.after))
            continue;
        diff->new_errors += change.is_new_error;
        diff->grown += clt_change_grew(&change);
        CLT_APPEND(diff->changes, diff->count, change);
    }
}

bool clt_change_grew(const struct clt_change *change)
{
    return change->is_new_error || change->after.count > change->before.count ||
           change->after.bytes > change->before.bytes;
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

static void pair_each(const struct clt_table *lists, void (*pair)(struct clt_diff_site **, size_t))
{
    for (struct site_list *list = clt_table_first(lists); list; list = clt_table_next(list))
        pair(list->sites, list->count);
}

static void clear_lists(struct clt_table *lists)
{
    for (struct site_list *list = clt_table_first(lists); list; list = clt_table_next(list))
        free(list->sites);
    clt_table_clear(lists);
}

struct clt_diff clt_report_diff(const struct clt_report *older, const struct clt_report *newer)
{
    struct pairing pairing = {.same_build = share_a_process(older, newer)};
    add_old_outlines(&pairing, older);
    add_old_outlines(&pairing, newer);
    add_sites(&pairing, older, false);
    add_sites(&pairing, newer, true);
    pair_each(&pairing.families, clt_pair_in_family);
    pair_each(&pairing.kinds, clt_pair_across_families);

    struct clt_diff diff = {.older = older, .newer = newer};
    for (struct site_list *family = clt_table_first(&pairing.families); family;
         family = clt_table_next(family))
        add_changes(&diff, &pairing, family);
    clear_lists(&pairing.families);
    clear_lists(&pairing.kinds);
    clt_table_clear(&pairing.sites);
    clt_table_clear(&pairing.old_outlines);
    clt_array_sort(diff.changes, diff.count, sizeof *diff.changes, by_growth);
    return diff;
}
