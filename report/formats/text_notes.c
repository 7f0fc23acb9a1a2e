/* What the text format says beside the findings: how processes ended, warnings and hints. */
#include <inttypes.h>
#include <stdlib.h>

#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/formats/text_processes.h"
#include "report/formats/text_stack.h"
#include "report/names.h"
#include "report/support/xalloc.h"

#define THREAD_LINES_MAX 16
#define PROCESS_NOTES_MAX 8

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
    struct clt_thread_usage *threads = clt_array_copy(process->threads, count, sizeof *threads);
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
    fputs("the process ", out);
    clt_print_end(out, process);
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

void clt_print_notes(const struct clt_printer *printer, const struct clt_totals *totals)
{
    print_unfinished(printer);
    print_failed_exits(printer);
    print_reachable_advice(printer, totals);
}

void clt_print_suggested_check(const struct clt_printer *printer)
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

static void print_left_out(const struct clt_printer *printer)
{
    const struct clt_examples *files = &printer->report->left_out;
    if (files->count == 0)
        return;
    clt_printer_label(printer, 0, CLT_COLOUR_WARNING, "warning");
    for (size_t index = 0; index < files->count; index++) {
        fputs(index ? ", " : "", printer->out);
        clt_print_text(printer->out, files->texts[index]);
    }
    fprintf(printer->out, "%s: %s.\n", files->count == CLT_EXAMPLES_MAX ? ", ..." : "",
            clt_left_out_advice);
}

void clt_print_warnings(const struct clt_printer *printer)
{
    print_left_out(printer);
    for (unsigned bit = 0; bit < CLT_GAP_BITS; bit++)
        print_gap(printer, bit);
    if (printer->report->process_count == 0 && printer->report->finding_count == 0) {
        clt_printer_label(printer, 0, CLT_COLOUR_WARNING, "warning");
        fprintf(printer->out, "%s.\n", clt_no_call_advice);
    }
}
