/* Adds one report to another, whole or only what an injected failure added. */
#include <stdlib.h>

#include "report/report.h"
#include "report/support/xalloc.h"

/* Returns the index that the first process of `from` gets. */
static uint32_t add_processes(struct clt_report *report, const struct clt_report *from)
{
    uint32_t first = report->process_count;
    for (size_t index = 0; index < from->process_count; index++) {
        struct clt_report_process *copy = clt_report_new_process(report);
        *copy = *from->processes[index];
        copy->index = first + index;
        copy->command = clt_array_copy(copy->command, copy->argument_count, sizeof *copy->command);
        copy->peak_sites =
            clt_array_copy(copy->peak_sites, copy->peak_site_count, sizeof *copy->peak_sites);
        copy->threads = clt_array_copy(copy->threads, copy->thread_count, sizeof *copy->threads);
        copy->timeline = clt_array_copy(copy->timeline, copy->sample_count, sizeof *copy->timeline);
    }
    clt_tally(&report->objects_created, from->objects_created);
    clt_tally(&report->kept_alive_bytes, from->kept_alive_bytes);
    clt_tally(&report->live_kept_alive_bytes, from->live_kept_alive_bytes);
    clt_tally(&report->suppressed, from->suppressed);
    for (size_t index = 0; index < from->left_out.count; index++)
        clt_examples_add(&report->left_out, from->left_out.texts[index]);
    return first;
}

/* Frees `findings`, which are copies of those of `from`. Returns how many were not suppressed. */
static size_t add_copies(struct clt_report *report, const struct clt_report *from,
                         struct clt_report_finding *findings, size_t count)
{
    uint32_t first_process = add_processes(report, from);
    struct clt_report_finding **groups = clt_report_absorb_all(report, findings, count);
    size_t added = 0;
    for (size_t index = 0; index < count; index++) {
        for (size_t place = 0; place < findings[index].process_count; place++)
            clt_finding_add_process(groups[index],
                                    first_process + findings[index].processes[place]);
        added += groups[index] != NULL;
    }
    free(groups);
    free(findings);
    return added;
}

void clt_report_merge(struct clt_report *report, const struct clt_report *from)
{
    struct clt_report_finding *findings = clt_xcalloc(from->finding_count, sizeof *findings);
    for (size_t index = 0; index < from->finding_count; index++)
        findings[index] = *from->findings[index];
    add_copies(report, from, findings, from->finding_count);
}

/*
 * How many objects or times of the baseline are left to explain findings like this one. A failure
 * changes the path of the clean-up, so a leak is known by its creation alone, and misuse by its
 * call.
 */
static uint64_t *explained(struct clt_table *baseline, const struct clt_report_finding *finding)
{
    const struct clt_backtrace *stack = clt_finding_stack(finding);
    uintptr_t key[] = {finding->id, finding->kind, (uintptr_t)(stack ? stack->identity : NULL)};
    return clt_table_get(baseline, key, sizeof key, sizeof(uint64_t), NULL);
}

size_t clt_report_merge_added(struct clt_report *report, const struct clt_report *run,
                              const struct clt_report *baseline)
{
    struct clt_table known = {0};
    for (size_t index = 0; index < baseline->finding_count; index++)
        clt_tally(explained(&known, baseline->findings[index]), baseline->findings[index]->count);

    struct clt_report_finding *findings = clt_xcalloc(run->finding_count, sizeof *findings);
    size_t count = 0;
    for (size_t index = 0; index < run->finding_count; index++) {
        struct clt_report_finding finding = *run->findings[index];
        uint64_t *left = explained(&known, &finding);
        uint64_t old = *left < finding.count ? *left : finding.count;
        *left -= old;
        if (!finding.is_error || old == finding.count)
            continue;
        if (!clt_finding_is_misuse(finding.id))
            finding.bytes -= finding.bytes / finding.count * old;
        finding.count -= old;
        if (old > 0)
            finding.variants = NULL;
        finding.printed = false;
        findings[count++] = finding;
    }
    clt_table_clear(&known);
    return add_copies(report, run, findings, count);
}
