/* Fills in one finding. */
#include "report/findings.h"

#include <string.h>
#include <sys/param.h>

#include "report/support/xalloc.h"

struct clt_report_finding clt_finding_blank(unsigned id, clt_kind kind)
{
    return (struct clt_report_finding){.id = id,
                                       .kind = kind,
                                       .is_error = clt_finding_is_error(id, false),
                                       .expected = CLT_NO_KIND,
                                       .other_kind = CLT_NO_KIND,
                                       .argument = -1};
}

void clt_examples_add(struct clt_examples *examples, const char *text)
{
    if (!text || examples->count == CLT_EXAMPLES_MAX)
        return;
    for (size_t index = 0; index < examples->count; index++) {
        if (examples->texts[index] == text)
            return;
    }
    examples->texts[examples->count++] = text;
}

void clt_finding_add_region(struct clt_report_finding *finding, struct clt_region region)
{
    if (finding->region_count == CLT_EXAMPLES_MAX)
        return;
    for (size_t index = 0; index < finding->region_count; index++) {
        if (memcmp(&finding->regions[index], &region, sizeof region) == 0)
            return;
    }
    finding->regions[finding->region_count++] = region;
}

void clt_finding_add_retained_site(struct clt_report_finding *finding,
                                   const struct clt_backtrace *site)
{
    if (!site || finding->retained_site_count == CLT_RETAINED_SITES_MAX)
        return;
    for (size_t index = 0; index < finding->retained_site_count; index++) {
        if (finding->retained_sites[index]->exact_identity == site->exact_identity)
            return;
    }
    finding->retained_sites[finding->retained_site_count++] = site;
}

void clt_finding_add_process(struct clt_report_finding *finding, uint32_t index)
{
    if (!finding)
        return;
    size_t place = finding->process_count;
    while (place > 0 && finding->processes[place - 1] > index)
        place--;
    if (place > 0 && finding->processes[place - 1] == index)
        return;
    CLT_APPEND(finding->processes, finding->process_count, index);
    memmove(finding->processes + place + 1, finding->processes + place,
            (finding->process_count - 1 - place) * sizeof index);
    finding->processes[place] = index;
}

void clt_finding_tally_bytes(unsigned id, uint64_t *sum, uint64_t bytes)
{
    if (!clt_finding_is_misuse(id) || *sum == 0)
        clt_tally(sum, bytes);
}

struct clt_variant clt_variant_of(const struct clt_report_finding *finding)
{
    struct clt_variant variant = {.retained_site_count = finding->retained_site_count,
                                  .count = finding->count,
                                  .bytes = finding->bytes,
                                  .reachable = finding->reachable,
                                  .lost = finding->lost};
    memcpy(variant.stacks, finding->stacks, sizeof variant.stacks);
    memcpy(variant.retained_sites, finding->retained_sites, sizeof variant.retained_sites);
    return variant;
}

struct clt_report_finding clt_finding_narrowed(const struct clt_report_finding *finding,
                                               const struct clt_variant *variant)
{
    struct clt_report_finding part = *finding;
    part.variants = NULL;
    part.count = variant->count;
    part.bytes = variant->bytes;
    part.reachable = variant->reachable;
    part.lost = variant->lost;
    part.retained_site_count = variant->retained_site_count;
    memcpy(part.stacks, variant->stacks, sizeof part.stacks);
    memcpy(part.retained_sites, variant->retained_sites, sizeof part.retained_sites);
    return part;
}

struct clt_share clt_finding_largest_share(const struct clt_report_finding *finding)
{
    size_t processes = MAX(finding->process_count, 1);
    struct clt_share known = finding->largest_share;
    return (struct clt_share){
        MAX(MIN(known.count, finding->count), howmany(finding->count, processes)),
        MAX(MIN(known.bytes, finding->bytes), howmany(finding->bytes, processes)),
    };
}

const struct clt_backtrace *clt_finding_stack(const struct clt_report_finding *finding)
{
    for (int role = 0; role < CLT_ROLE_COUNT; role++) {
        if (finding->stacks[role])
            return finding->stacks[role];
    }
    return NULL;
}
