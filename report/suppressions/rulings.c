/* Splits findings into their variants, and sums those. */
#include "report/suppressions/rulings.h"

#include <sys/param.h>

#include "report/support/xalloc.h"

struct clt_ruling *clt_rulings_new(const struct clt_report_finding *findings, size_t count,
                                   size_t *ruling_count)
{
    struct clt_ruling *rulings = NULL;
    *ruling_count = 0;
    for (size_t index = 0; index < count; index++) {
        const struct clt_report_finding *finding = &findings[index];
        /* Which process took which variant is not kept, so the first ones get the whole. */
        struct clt_share left = clt_finding_largest_share(finding);
        const struct clt_variant *variant = finding->variants;
        do {
            struct clt_ruling ruling = {
                .finding = finding,
                .variant = variant,
                .count = variant ? MIN(variant->count, left.count) : left.count,
                .bytes = variant ? MIN(variant->bytes, left.bytes) : left.bytes,
            };
            left.count -= ruling.count;
            left.bytes -= ruling.bytes;
            CLT_APPEND(rulings, *ruling_count, ruling);
        } while (variant && (variant = variant->next));
    }
    return rulings;
}

struct clt_report_finding clt_ruling_part(const struct clt_ruling *ruling)
{
    return ruling->variant ? clt_finding_narrowed(ruling->finding, ruling->variant)
                           : *ruling->finding;
}

struct clt_quantity *clt_sum_of(struct clt_sums *sums, const void *owner)
{
    return clt_table_get(&sums->quantities, &owner, sizeof owner, sizeof(struct clt_quantity),
                         NULL);
}

void clt_sums_add(struct clt_sums *sums, const void *owner, const struct clt_ruling *ruling)
{
    const struct clt_backtrace *stack = clt_finding_stack(ruling->finding);
    const void *site[] = {owner, stack ? stack->identity : NULL};
    struct clt_quantity *sum = clt_sum_of(sums, owner);
    clt_tally(&sum->of[CLT_MEASURE_COUNT], ruling->count);
    clt_tally(&sum->of[CLT_MEASURE_BYTES], ruling->bytes);
    sum->of[CLT_MEASURE_SITES] += clt_table_add(&sums->sites, site, sizeof site);
}

void clt_sums_clear(struct clt_sums *sums)
{
    clt_table_clear(&sums->quantities);
    clt_table_clear(&sums->sites);
}
