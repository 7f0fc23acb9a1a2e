/* A report's life, order and totals. */
#include "report/report.h"

#include <stdlib.h>
#include <utlist.h>

#include "core/options/parse.h"
#include "report/findings.h"
#include "report/support/xalloc.h"

struct clt_report *clt_report_new(const struct clt_options *options,
                                  const struct clt_suppressions *suppressions)
{
    struct clt_report *report = clt_xcalloc(1, sizeof *report);
    report->options = options ? options : &clt_default_options;
    report->suppressions = suppressions;
    return report;
}

void clt_report_free(struct clt_report *report)
{
    if (!report)
        return;
    for (size_t index = 0; index < report->process_count; index++) {
        struct clt_report_process *process = report->processes[index];
        free(process->command);
        free(process->peak_sites);
        free(process->threads);
        free(process->timeline);
        free(process);
    }
    for (size_t index = 0; index < report->finding_count; index++)
        free(report->findings[index]->processes);
    clt_table_clear(&report->finding_index);
    clt_table_clear(&report->variant_index);
    clt_table_clear(&report->kept_index);
    clt_table_clear(&report->excesses);
    free(report->processes);
    free(report->findings);
    free(report);
}

struct clt_report_process *clt_report_new_process(struct clt_report *report)
{
    struct clt_report_process *process = clt_xcalloc(1, sizeof *process);
    process->index = report->process_count;
    process->rank = -1;
    CLT_APPEND(report->processes, report->process_count, process);
    return process;
}

struct clt_totals clt_report_totals(const struct clt_report *report)
{
    struct clt_totals totals = {
        .suppressed = report->suppressed,
        .objects_created = report->objects_created,
    };
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        totals.errors += finding->is_error;
        totals.notes += !finding->is_error;
        totals.crashes += finding->id == CLT_REPORT_CRASH;
        totals.hangs += finding->id == CLT_REPORT_HANG;
        if (finding->id == CLT_FINDING_LEAK) {
            clt_tally(&totals.leaked_objects, finding->count);
            clt_tally(&totals.leaked_bytes, finding->bytes);
            clt_tally(&totals.kept_alive_bytes, finding->kept_alive_bytes);
            if (clt_finding_was_scanned(finding)) {
                clt_tally(&totals.reachable_objects, finding->reachable);
                clt_tally(&totals.lost_objects, finding->lost);
            }
            if (clt_finding_may_keep(finding))
                clt_tally(&totals.may_keep_alive_bytes, finding->kept_alive_bytes);
        } else if (finding->id == CLT_FINDING_LIVE) {
            clt_tally(&totals.live_objects, finding->count);
            clt_tally(&totals.live_bytes, finding->bytes);
            clt_tally(&totals.live_kept_alive_bytes, finding->kept_alive_bytes);
        } else if (finding->is_error && clt_finding_is_misuse(finding->id)) {
            clt_tally(&totals.misuses, finding->count);
        }
    }
    /* The sum counts a shared parent once for each finding. The report's own figure counts it once,
     * but may include leaks that were suppressed after it was read from a file. */
    if (totals.kept_alive_bytes > report->kept_alive_bytes)
        totals.kept_alive_bytes = report->kept_alive_bytes;
    if (totals.may_keep_alive_bytes > totals.kept_alive_bytes)
        totals.may_keep_alive_bytes = totals.kept_alive_bytes;
    if (totals.live_kept_alive_bytes > report->live_kept_alive_bytes)
        totals.live_kept_alive_bytes = report->live_kept_alive_bytes;
    return totals;
}

const struct clt_report_process *clt_report_highest(const struct clt_report *report)
{
    const struct clt_report_process *highest = NULL;
    for (size_t index = 0; index < report->process_count; index++) {
        /* A run with an injected failure says nothing about the program's needs. */
        const struct clt_report_process *process = report->processes[index];
        if (!process->injected && process->peak_bytes > (highest ? highest->peak_bytes : 0))
            highest = process;
    }
    return highest;
}

int clt_holding_compare(const void *first, const void *second)
{
    const struct clt_holding *left = first, *right = second;
    if (left->bytes != right->bytes)
        return CLT_COMPARE(right->bytes, left->bytes);
    if (left->count != right->count)
        return CLT_COMPARE(right->count, left->count);
    if (left->kind != right->kind)
        return CLT_COMPARE(right->kind, left->kind);
    return clt_backtrace_compare(left->created, right->created);
}

static void sort_tree(struct clt_kept **level)
{
    LL_SORT(*level, clt_holding_compare);
    for (struct clt_kept *node = *level; node; node = node->next)
        sort_tree(&node->keeps);
}

/* What is lost or growing comes first, and what is still reachable last. */
static int tier_of(const struct clt_report_finding *finding)
{
    if (clt_finding_is_reachable(finding))
        return finding->is_error ? 3 : 4;
    return finding->is_error ? 0 : finding->id == CLT_FINDING_GROWTH ? 1 : 2;
}

/* Where a process stopped, and then its first failure, explain the rest. */
static uint64_t lead_of(const struct clt_report_finding *finding)
{
    if (finding->id == CLT_FINDING_FAILED_CALL)
        return 1 + (uint64_t)finding->arrival;
    return finding->id == CLT_FINDING_INTERRUPTED_CALL ? 0 : UINT64_MAX;
}

static int by_importance(const void *first, const void *second)
{
    const struct clt_report_finding *left = *(const struct clt_report_finding *const *)first;
    const struct clt_report_finding *right = *(const struct clt_report_finding *const *)second;
    int order = CLT_COMPARE(tier_of(left), tier_of(right));
    if (order == 0)
        order = CLT_COMPARE(lead_of(left), lead_of(right));
    if (order == 0)
        order = CLT_COMPARE(right->bytes + right->kept_alive_bytes,
                            left->bytes + left->kept_alive_bytes);
    if (order == 0)
        order = CLT_COMPARE(right->count, left->count);
    if (order == 0)
        order = CLT_COMPARE(left->id, right->id);
    for (int role = 0; order == 0 && role < CLT_ROLE_COUNT; role++)
        order = clt_backtrace_compare(left->stacks[role], right->stacks[role]);
    return order ? order : CLT_COMPARE(left->kind, right->kind);
}

static int by_rank(const void *first, const void *second)
{
    const struct clt_report_process *left = *(const struct clt_report_process *const *)first;
    const struct clt_report_process *right = *(const struct clt_report_process *const *)second;
    return left->rank != right->rank ? CLT_COMPARE(left->rank, right->rank)
                                     : CLT_COMPARE(left->index, right->index);
}

static int by_number(const void *first, const void *second)
{
    return CLT_COMPARE(*(const uint32_t *)first, *(const uint32_t *)second);
}

void clt_report_sort(struct clt_report *report)
{
    clt_array_sort(report->processes, report->process_count, sizeof *report->processes, by_rank);
    uint32_t *moved_to = clt_xcalloc(report->process_count, sizeof *moved_to);
    for (uint32_t index = 0; index < report->process_count; index++) {
        moved_to[report->processes[index]->index] = index;
        report->processes[index]->index = index;
    }
    for (size_t index = 0; index < report->finding_count; index++) {
        struct clt_report_finding *finding = report->findings[index];
        for (size_t place = 0; place < finding->process_count; place++)
            finding->processes[place] = moved_to[finding->processes[place]];
        clt_array_sort(finding->processes, finding->process_count, sizeof(uint32_t), by_number);
        sort_tree(&finding->keeps);
    }
    free(moved_to);
    clt_array_sort(report->findings, report->finding_count, sizeof *report->findings,
                   by_importance);
}

void clt_report_set_timeline(struct clt_report_process *process, const struct clt_sample *samples,
                             size_t count)
{
    struct clt_sample *timeline = clt_timeline_thin(samples, &count, CLT_TIMELINE_MAX);
    free(process->timeline);
    process->timeline = timeline;
    process->sample_count = count;
}

struct clt_sample *clt_timeline_thin(const struct clt_sample *samples, size_t *count, size_t limit)
{
    size_t kept = *count < limit ? *count : limit;
    struct clt_sample *thinned = clt_xcalloc(kept, sizeof *thinned);
    for (size_t index = 0; index < *count; index++) {
        struct clt_sample *stretch = &thinned[index * kept / *count];
        stretch->seconds = samples[index].seconds;
        if (samples[index].objects > stretch->objects)
            stretch->objects = samples[index].objects;
        if (samples[index].bytes > stretch->bytes)
            stretch->bytes = samples[index].bytes;
    }
    *count = kept;
    return thinned;
}
