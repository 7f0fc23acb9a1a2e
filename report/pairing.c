/* The guesses by which a site that is gone and one that is new are the same. */
#include "report/pairing.h"

#include <stdlib.h>
#include <sys/param.h>

#include "report/support/xalloc.h"
#include "report/symbols/outline.h"

/* How many sites a partner is looked for in, which keeps the search linear. */
#define NEIGHBOURS 256
#define CANDIDATES 4096

#define NOISE_BYTES 64
#define NOISE_DIVISOR 10

bool clt_is_clearly_more(uint64_t before, uint64_t after)
{
    return after > before && after - before > MAX(before / NOISE_DIVISOR, NOISE_BYTES);
}

bool clt_amounts_are_same(struct clt_amount left, struct clt_amount right)
{
    return left.count == right.count && left.bytes == right.bytes;
}

static int by_place(const void *first, const void *second)
{
    const struct clt_diff_site *left = *(struct clt_diff_site *const *)first,
                               *right = *(struct clt_diff_site *const *)second;
    return clt_backtrace_compare(clt_finding_stack(left->change.finding),
                                 clt_finding_stack(right->change.finding));
}

/* Gives `site` the past of `old`, and `old` that of `site`. */
static void trade_pasts(struct clt_change *site, struct clt_change *old)
{
    struct clt_amount past = site->before;
    site->before = old->before;
    old->before = past;
}

/* A site whose figures are those that another had is that one, on another line. */
static void pair_equal(struct clt_diff_site **sites, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        struct clt_change *site = &sites[index]->change;
        size_t other = index > NEIGHBOURS ? index - NEIGHBOURS : 0;
        for (; other < count && other <= index + NEIGHBOURS; other++) {
            struct clt_change *old = &sites[other]->change;
            if (site->after.count == 0 || clt_amounts_are_same(site->before, site->after))
                break;
            if (clt_amounts_are_same(old->before, site->after) &&
                !clt_amounts_are_same(old->before, old->after))
                trade_pasts(site, old);
        }
    }
}

static bool is_gone(const struct clt_change *site)
{
    return site->before.count > 0 && site->after.count == 0;
}

/* Pairs the rest of what is gone with what is new, in the order of their lines. */
static void pair_in_order(struct clt_diff_site **sites, size_t count)
{
    size_t gone = 0;
    for (size_t index = 0; index < count; index++) {
        struct clt_change *site = &sites[index]->change;
        while (gone < count && !is_gone(&sites[gone]->change))
            gone++;
        if (gone < count && site->before.count == 0 && site->after.count > 0)
            trade_pasts(site, &sites[gone]->change);
    }
}

void clt_pair_in_family(struct clt_diff_site **sites, size_t count)
{
    clt_array_sort(sites, count, sizeof *sites, by_place);
    pair_equal(sites, count);
    pair_in_order(sites, count);
}

/* Whether one outline is the other with frames missing: inlined, tail-called or cut off. */
static bool is_part(const struct clt_backtrace *part, const struct clt_backtrace *whole)
{
    size_t found = 0;
    for (size_t index = 0; found < part->depth && part->depth - found <= whole->depth - index;
         index++)
        found += whole->frames[index] == part->frames[found];
    return found == part->depth;
}

static bool is_through_library(const struct clt_diff_site *site)
{
    return site->stack->place > 0;
}

/* Without a name, code is known only within one build. */
static bool is_same_code(const struct clt_source_frame *left, const struct clt_source_frame *right)
{
    return left->function == right->function &&
           (left->function ||
            (left->offset == right->offset && clt_outline_name(left) == clt_outline_name(right)));
}

static bool may_be_one(const struct clt_diff_site *old, const struct clt_diff_site *site)
{
    if (!old->stack || !site->stack)
        return false;
    bool same_call = old->outline->call == site->outline->call;
    bool through_library = is_through_library(old) && is_through_library(site);
    /* Another optimisation, or a library that takes another way once its cache is warm. */
    if ((same_call || through_library) &&
        (is_part(old->outline, site->outline) || is_part(site->outline, old->outline)))
        return true;
    if (!same_call || old->outline->depth == 0 || site->outline->depth == 0)
        return false;
    /* A singleton of the user's, which another caller reached first. */
    const struct clt_source_frame *place = clt_backtrace_place(site->stack);
    if (old->outline->frames[0] == site->outline->frames[0] &&
        (place->function || is_same_code(place, clt_backtrace_place(old->stack))))
        return true;
    /* A library's. A binding makes all objects in one place too, so lost ones get no such doubt. */
    return through_library && site->change.finding->lost == 0 &&
           is_same_code(old->stack->frames[0], site->stack->frames[0]);
}

/*
 * A part of a site may move, as when two tests fill one cache. But that must not let a fixed leak
 * pay for a new one. No two runs grow by the same number.
 */
static bool counts_agree(const struct clt_change *old, const struct clt_change *site,
                         bool some_are_fixed)
{
    if (site->finding->id == CLT_FINDING_GROWTH)
        return is_gone(old);
    return (is_gone(old) && old->before.count == site->after.count) ||
           (!some_are_fixed && site->finding->lost == 0);
}

/* The size of each of the objects that a site has gained or lost. There must be some. */
static uint64_t changed_size(const struct clt_change *site)
{
    return clt_distance(site->before.bytes, site->after.bytes) /
           clt_distance(site->before.count, site->after.count);
}

static bool sizes_agree(const struct clt_change *old, const struct clt_change *site)
{
    if (clt_finding_is_misuse(site->finding->id))
        return true;
    uint64_t before = changed_size(old), after = changed_size(site);
    return !clt_is_clearly_more(before, after) && !clt_is_clearly_more(after, before);
}

/* Moves the share `part` / `whole` of what a figure has fallen by. */
static void move_share(uint64_t *to, uint64_t *from, uint64_t left, uint64_t part, uint64_t whole)
{
    uint64_t share = (uint64_t)((unsigned __int128)(*from - MIN(*from, left)) * part / whole);
    clt_tally(to, share);
    *from -= share;
}

static void move_past(struct clt_change *site, struct clt_change *old)
{
    struct clt_amount *to = &site->before, *from = &old->before, left = old->after;
    uint64_t whole = from->count - left.count;
    uint64_t part = MIN(whole, site->after.count - to->count);
    move_share(&to->count, &from->count, left.count, part, whole);
    move_share(&to->bytes, &from->bytes, left.bytes, part, whole);
    move_share(&to->kept_alive_bytes, &from->kept_alive_bytes, left.kept_alive_bytes, part, whole);
    move_share(&to->excused, &from->excused, left.excused, part, whole);
}

static bool has_fewer(const struct clt_diff_site *site)
{
    return site->change.after.count < site->change.before.count;
}

static bool has_more(const struct clt_diff_site *site)
{
    return site->change.after.count > site->change.before.count;
}

void clt_pair_across_families(struct clt_diff_site **sites, size_t count)
{
    clt_array_sort(sites, count, sizeof *sites, by_place);
    struct clt_diff_site **shrunk = clt_xcalloc(count, sizeof *shrunk);
    size_t first = 0, end = 0;
    uint64_t before = 0, after = 0;
    for (size_t index = 0; index < count; index++) {
        clt_tally(&before, sites[index]->change.before.count);
        clt_tally(&after, sites[index]->change.after.count);
        if (has_fewer(sites[index]))
            shrunk[end++] = sites[index];
    }
    for (size_t index = 0; index < count; index++) {
        struct clt_diff_site *site = sites[index];
        for (size_t other = first; other < MIN(end, first + CANDIDATES) && has_more(site);
             other++) {
            struct clt_diff_site *old = shrunk[other];
            if (!counts_agree(&old->change, &site->change, after < before) ||
                !sizes_agree(&old->change, &site->change) || !may_be_one(old, site))
                continue;
            move_past(&site->change, &old->change);
            if (!has_fewer(old))
                shrunk[other] = shrunk[first++];
        }
    }
    free(shrunk);
}
