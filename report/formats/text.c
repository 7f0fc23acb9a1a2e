/* A whole report as text: findings, what is known of its processes, warnings and the summary. */
#include "report/formats/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/names.h"
#include "report/support/xalloc.h"

#define PEAK_LINES_MAX 3
#define PEAK_CALLERS_SHOWN 2
#define THREAD_LINES_MAX 16
#define PROCESS_NOTES_MAX 8

/* With these, findings may be missing. */
#define INCOMPLETE_GAPS                                                                            \
    (CLT_GAP_MEMORY | CLT_GAP_FINDINGS | CLT_GAP_UNWRAPPED | CLT_GAP_UNREPORTED |                  \
     CLT_GAP_UNKNOWN_END | CLT_GAP_BYPASSED)
/* With these, nothing of a process was checked, or not what was asked for. */
#define UNCHECKED_GAPS                                                                             \
    (CLT_GAP_NO_DRIVER | CLT_GAP_NO_LOADER | CLT_GAP_UNREPORTED | CLT_GAP_FAIL_UNREACHED)

bool clt_wants_colour(FILE *out)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(fileno(out));
}

void clt_printer_set_colour(const struct clt_printer *printer, enum clt_colour colour)
{
    static const char *const codes[] = {
        [CLT_COLOUR_PLAIN] = "0",      [CLT_COLOUR_ERROR] = "1;31", [CLT_COLOUR_NOTE] = "1;36",
        [CLT_COLOUR_WARNING] = "1;33", [CLT_COLOUR_GOOD] = "1;32",  [CLT_COLOUR_STRONG] = "1",
    };
    if (printer->colour)
        fprintf(printer->out, "\033[%sm", codes[colour]);
}

static void print_prefix(const struct clt_printer *printer, int pid)
{
    const struct clt_report *report = printer->report;
    if (pid == 0)
        pid = report->pid;
    if (pid == 0 && report->process_count == 1)
        pid = report->processes[0]->pid;
    if (pid)
        fprintf(printer->out, "==%d== ", pid);
    else
        fputs("==cltrack== ", printer->out);
}

void clt_printer_label(const struct clt_printer *printer, int pid, enum clt_colour colour,
                       const char *label)
{
    print_prefix(printer, pid);
    clt_printer_set_colour(printer, colour);
    fprintf(printer->out, "%s:", label);
    clt_printer_set_colour(printer, CLT_COLOUR_PLAIN);
    fputc(' ', printer->out);
}

static int by_largest_thread(const void *first, const void *second)
{
    const struct clt_thread_usage *left = first, *right = second;
    if (left->bytes != right->bytes)
        return CLT_COMPARE(right->bytes, left->bytes);
    return left->count != right->count ? CLT_COMPARE(right->count, left->count)
                                       : CLT_COMPARE(left->thread, right->thread);
}

static void print_threads(const struct clt_printer *printer,
                          const struct clt_report_process *process)
{
    size_t count = process->thread_count;
    struct clt_thread_usage *threads = clt_xcalloc(count, sizeof *threads);
    memcpy(threads, process->threads, count * sizeof *threads);
    clt_array_sort(threads, count, sizeof *threads, by_largest_thread);
    for (size_t index = 0; index < count && index < THREAD_LINES_MAX; index++)
        fprintf(printer->out, "  thread %" PRIu32 ": %s (%s)\n", threads[index].thread,
                clt_count_words(threads[index].count, "object").text,
                clt_size_words(threads[index].bytes).text);
    if (count > THREAD_LINES_MAX)
        fprintf(printer->out, "  and %s\n",
                clt_count_words(count - THREAD_LINES_MAX, "more thread").text);
    free(threads);
}

static void print_end(FILE *out, const struct clt_report_process *process)
{
    if (process->signal)
        fprintf(out, "the process was killed by %s", clt_signal_words(process->signal).text);
    else if (process->end == CLT_END_RUNNING)
        fputs("the process is still running", out);
    else
        fputs("the process was killed or skipped its exit code", out);
    if (process->thread_count == 0)
        fputc('\n', out);
    else if (process->end == CLT_END_RUNNING)
        fputs(". It holds, by creating thread:\n", out);
    else
        fputs(", so leaks cannot be told from objects in use. It held, by creating thread:\n", out);
}

/* Names a fatal signal, says why objects are `live` and not leaks, and which threads made them. */
static void print_unfinished(const struct clt_printer *printer)
{
    size_t noted = 0;
    for (size_t index = 0; index < printer->report->process_count; index++) {
        const struct clt_report_process *process = printer->report->processes[index];
        if (process->end == CLT_END_EXIT || (process->thread_count == 0 && !process->signal) ||
            noted++ >= PROCESS_NOTES_MAX)
            continue;
        clt_printer_label(printer, process->pid, CLT_COLOUR_NOTE, "note");
        print_end(printer->out, process);
        print_threads(printer, process);
    }
    if (noted > PROCESS_NOTES_MAX) {
        clt_printer_label(printer, 0, CLT_COLOUR_NOTE, "note");
        fprintf(printer->out, "%s did not exit\n",
                clt_count_words(noted - PROCESS_NOTES_MAX, "more process").text);
    }
}

/* A program that fails often skips its clean-up. Where a call was made to fail, that is the test.
 */
static void print_failed_exits(const struct clt_printer *printer)
{
    const struct clt_report *report = printer->report;
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        for (size_t at = 0; finding->id == CLT_FINDING_LEAK && at < finding->process_count; at++) {
            const struct clt_report_process *process = report->processes[finding->processes[at]];
            if (process->status == 0 || process->injected)
                continue;
            clt_printer_label(printer, process->pid, CLT_COLOUR_NOTE, "note");
            fprintf(printer->out,
                    "the process exited with status %d, so its leaks may only be the error "
                    "path's\n",
                    process->status);
            return;
        }
    }
}

static void print_reachable_advice(const struct clt_printer *printer,
                                   const struct clt_totals *totals)
{
    const struct clt_report *report = printer->report;
    size_t errors = 0;
    for (size_t index = 0; index < report->finding_count; index++)
        errors +=
            report->findings[index]->is_error && clt_finding_is_reachable(report->findings[index]);
    if (errors == 0 || totals->reachable_objects < totals->leaked_objects)
        return;
    bool would_pass = errors == totals->errors;
    for (size_t index = 0; index < report->process_count; index++)
        would_pass &= report->processes[index]->status == 0;
    clt_printer_label(printer, 0, CLT_COLOUR_NOTE, "note");
    fprintf(printer->out,
            "every leak is still reachable, as a cache or a library's one-time object is. "
            "--no-error=reachable would %s%s\n",
            would_pass ? "pass this run" : "make them notes",
            clt_full_stacks ? "" : ", and --full-stacks shows their stacks");
}

static void print_suggested_check(const struct clt_printer *printer)
{
    unsigned suggested = 0;
    for (size_t index = 0; index < printer->report->process_count; index++)
        suggested |= printer->report->processes[index]->suggested_checks;
    if (!(suggested & CLT_CHECK_COMMANDS) || printer->flags & CLT_TEXT_QUIET)
        return;
    clt_printer_label(printer, 0, CLT_COLOUR_NOTE, "hint");
    fputs("commands ran on several queues or without blocking; --check=commands finds missing "
          "waits\n",
          printer->out);
}

static bool shares_its_place(const struct clt_report_process *process, size_t site)
{
    const struct clt_source_frame *place = clt_backtrace_place(process->peak_sites[site].created);
    for (size_t other = 0; other < process->peak_site_count; other++) {
        if (other != site && clt_backtrace_place(process->peak_sites[other].created) == place)
            return true;
    }
    return false;
}

static void print_peak(const struct clt_printer *printer)
{
    const struct clt_report *report = printer->report;
    const struct clt_report_process *highest = NULL;
    for (size_t index = 0; index < report->process_count; index++) {
        /* A run with an injected failure says nothing about the program's needs. */
        const struct clt_report_process *process = report->processes[index];
        if (!process->injected && process->peak_bytes > (highest ? highest->peak_bytes : 0))
            highest = process;
    }
    if (!highest)
        return;
    FILE *out = printer->out;
    clt_printer_label(printer, highest->pid, CLT_COLOUR_NOTE, "peak");
    fprintf(out, "%s of device memory", clt_size_words(highest->peak_bytes).text);
    if (highest->peak_seconds >= 0)
        fprintf(out, " after %.2f s", highest->peak_seconds);
    if (report->process_count > 1)
        fprintf(out, ", the highest of %zu processes", report->process_count);
    if (highest->rank >= 0)
        fprintf(out, ", in rank %d", highest->rank);
    fputc('\n', out);
    for (size_t index = 0; index < highest->peak_site_count && index < PEAK_LINES_MAX; index++) {
        fprintf(out, "  %s from ", clt_size_words(highest->peak_sites[index].bytes).text);
        clt_print_site(out, highest->peak_sites[index].created,
                       shares_its_place(highest, index) ? PEAK_CALLERS_SHOWN : 0);
        fputc('\n', out);
    }
}

static void print_gap(const struct clt_printer *printer, unsigned bit)
{
    const struct clt_report_process *first = NULL;
    size_t count = 0;
    for (size_t index = 0; index < printer->report->process_count; index++) {
        const struct clt_report_process *process = printer->report->processes[index];
        if (process->gaps >> bit & 1 && count++ == 0)
            first = process;
    }
    if (!first)
        return;
    clt_printer_label(printer, count == 1 ? first->pid : 0, CLT_COLOUR_WARNING, "warning");
    if (count > 1)
        fprintf(printer->out, "in %zu processes, ", count);
    if (1u << bit == CLT_GAP_UNMODELLED && first->unmodelled) {
        clt_print_text(printer->out, first->unmodelled);
        fputs(": ", printer->out);
    }
    fprintf(printer->out, "%s.\n", clt_gap_advice(bit));
}

void clt_print_warnings(const struct clt_printer *printer)
{
    for (unsigned bit = 0; bit < CLT_GAP_BITS; bit++)
        print_gap(printer, bit);
    if (printer->report->process_count == 0 && printer->report->finding_count == 0) {
        clt_printer_label(printer, 0, CLT_COLOUR_WARNING, "warning");
        fprintf(printer->out, "%s.\n", clt_no_call_advice);
    }
}

static bool has_gap(const struct clt_report *report, uint32_t gaps)
{
    for (size_t index = 0; index < report->process_count; index++) {
        if (report->processes[index]->gaps & gaps)
            return true;
    }
    return false;
}

static void print_summary(const struct clt_printer *printer, const struct clt_totals *totals)
{
    FILE *out = printer->out;
    clt_printer_label(printer, 0, totals->errors ? CLT_COLOUR_ERROR : CLT_COLOUR_GOOD, "SUMMARY");
    fprintf(out, "%s leaked (%s", clt_count_words(totals->leaked_objects, "object").text,
            clt_size_words(totals->leaked_bytes).text);
    uint64_t surely_kept = totals->kept_alive_bytes - totals->may_keep_alive_bytes;
    if (surely_kept)
        fprintf(out, ", keeping %s alive", clt_size_words(surely_kept).text);
    if (totals->may_keep_alive_bytes)
        fprintf(out, ", %s may keep %s alive", surely_kept ? "and" : "which",
                clt_size_words(totals->may_keep_alive_bytes).text);
    fprintf(out, "), %s, %" PRIu64 " suppressed", clt_count_words(totals->misuses, "misuse").text,
            totals->suppressed);
    if (totals->crashes)
        fprintf(out, ", %s", clt_count_words(totals->crashes, "crash").text);
    if (totals->hangs)
        fprintf(out, ", %s", clt_count_words(totals->hangs, "hang").text);
    if (totals->live_objects)
        fprintf(out, ", %s live (%s)", clt_count_words(totals->live_objects, "object").text,
                clt_size_words(totals->live_bytes).text);
    if (has_gap(printer->report, INCOMPLETE_GAPS))
        fputs(", incomplete", out);
    if (totals->lost_objects || totals->reachable_objects)
        fprintf(out, "; of the leaked, %" PRIu64 " lost and %" PRIu64 " still reachable",
                totals->lost_objects, totals->reachable_objects);
    fputc('\n', out);
}

void clt_print_report(const struct clt_printer *printer)
{
    const struct clt_report *report = printer->report;
    struct clt_totals totals = clt_report_totals(report);
    if (printer->flags & CLT_TEXT_QUIET && totals.errors == 0) {
        /* That a run is incomplete is said at its end, and not each time that it is read. */
        uint32_t kept =
            UNCHECKED_GAPS | (printer->flags & CLT_TEXT_AFTER_MISUSE ? INCOMPLETE_GAPS : 0);
        if (!report->process_count || has_gap(report, kept))
            clt_print_warnings(printer);
        return;
    }
    for (size_t index = 0; index < report->finding_count; index++)
        clt_print_finding(printer, report->findings[index]);
    print_unfinished(printer);
    print_failed_exits(printer);
    print_reachable_advice(printer, &totals);
    print_peak(printer);
    clt_print_suppression_notes(printer);
    clt_print_warnings(printer);
    print_suggested_check(printer);
    print_summary(printer, &totals);
}
