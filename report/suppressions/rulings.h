/* What the rules say of each variant of a finding, and the sums that are held to their limits. */
#ifndef CLT_REPORT_SUPPRESSIONS_RULINGS_H
#define CLT_REPORT_SUPPRESSIONS_RULINGS_H

#include "report/suppressions/rule.h"

/* One variant of a finding, and what the rules say of it. */
struct clt_ruling {
    const struct clt_report_finding *finding;
    const struct clt_variant *variant; /* NULL if the finding has none */
    uint64_t count;                    /* these two are of the process that has the most */
    uint64_t bytes;

    bool is_hidden;
    const struct clt_rule *exceeded; /* or else one that matched it, and all this with it: */
    struct clt_quantity matched;
};

/*
 * The rulings, not yet judged, for all variants of these findings in their order; to free. The
 * findings must outlive them.
 */
struct clt_ruling *clt_rulings_new(const struct clt_report_finding *findings, size_t count,
                                   size_t *ruling_count);

/* The finding narrowed to the ruling's variant. */
struct clt_report_finding clt_ruling_part(const struct clt_ruling *ruling);

/* Sums for any owner, such as a rule. All zeroes has none. */
struct clt_sums {
    struct clt_table quantities;
    struct clt_table sites;
};

struct clt_quantity *clt_sum_of(struct clt_sums *sums, const void *owner);
void clt_sums_add(struct clt_sums *sums, const void *owner, const struct clt_ruling *ruling);
void clt_sums_clear(struct clt_sums *sums);

#endif
