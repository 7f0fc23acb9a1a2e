/* A whole report as text: findings, what is known of its processes, warnings and the summary. */
#include "report/formats/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/options/severity.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/formats/warnings.h"

#define PEAK_LINES_MAX 3
#define PEAK_CALLERS_SHOWN 2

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
    if (printer->take_label) {
        printer->take_label(printer, pid, colour, label);
        return;
    }
    print_prefix(printer, pid);
    clt_printer_set_colour(printer, colour);
    fprintf(printer->out, "%s:", label);
    clt_printer_set_colour(printer, CLT_COLOUR_PLAIN);
    fputc(' ', printer->out);
}

void clt_printer_field(const struct clt_printer *printer, const char *name)
{
    if (printer->take_label)
        printer->take_label(printer, 0, CLT_COLOUR_PLAIN, name);
    else
        fprintf(printer->out, "  %s: ", name);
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
    const struct clt_report_process *highest = clt_report_highest(report);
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

static bool has_gap(const struct clt_report *report, uint32_t gaps)
{
    for (size_t index = 0; index < report->process_count; index++) {
        if (report->processes[index]->gaps & gaps)
            return true;
    }
    return false;
}

static enum clt_colour summary_colour(const struct clt_report *report,
                                      const struct clt_totals *totals)
{
    bool is_sure = clt_warnings_of(report).count == 0;
    for (size_t index = 0; index < report->process_count; index++)
        is_sure &= clt_process_has_exited(report->processes[index]);
    return totals->errors ? CLT_COLOUR_ERROR : is_sure ? CLT_COLOUR_GOOD : CLT_COLOUR_WARNING;
}

static void print_summary(const struct clt_printer *printer, const struct clt_totals *totals)
{
    FILE *out = printer->out;
    clt_printer_label(printer, 0, summary_colour(printer->report, totals), "SUMMARY");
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
    if (has_gap(printer->report, CLT_GAPS_INCOMPLETE) || printer->report->left_out.count > 0)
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
            CLT_GAPS_UNCHECKED | (printer->flags & CLT_TEXT_AFTER_MISUSE ? CLT_GAPS_INCOMPLETE : 0);
        if (!report->process_count || has_gap(report, kept))
            clt_print_warnings(printer);
        return;
    }
    for (size_t index = 0; index < report->finding_count; index++)
        clt_print_finding(printer, report->findings[index]);
    clt_print_notes(printer, &totals);
    print_peak(printer);
    clt_print_suppression_notes(printer);
    clt_print_warnings(printer);
    clt_print_suggested_check(printer);
    print_summary(printer, &totals);
}
