/* Finds the sites of an older report again in the report of another run or build. */
#ifndef CLT_REPORT_PAIRING_H
#define CLT_REPORT_PAIRING_H

#include "report/change.h"

/* One site, as either report or both have it. Pairing moves `before` from one site to another. */
struct clt_diff_site {
    struct clt_change change;
    const struct clt_backtrace *stack;   /* as it is compared */
    const struct clt_backtrace *outline; /* of that: a call, and frames with only a name */
};

/* Pairs what is gone with what is new, among sites with the same outline. It sorts them. */
void clt_pair_in_family(struct clt_diff_site **sites, size_t count);

/*
 * Pairs what is left among all sites of one id and kind, where the number and size of the objects
 * agree and the stacks differ only as those of an unchanged program can.
 */
void clt_pair_across_families(struct clt_diff_site **sites, size_t count);

/* Whether a size has grown by more than differs between two runs. */
bool clt_is_clearly_more(uint64_t before, uint64_t after);

bool clt_amounts_are_same(struct clt_amount left, struct clt_amount right);

#endif
