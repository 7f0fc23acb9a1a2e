/* The top of the page: the verdict, the text format's notes and warnings, and the totals. */
#include <inttypes.h>

#include "report/formats/text_format.h"
#include "report/formats/text_processes.h"
#include "report/formats/warnings.h"
#include "report/html/data.h"
#include "report/html/words.h"

/* Says how a process ended that did not exit. Returns whether there is one. */
static bool print_unfinished(FILE *out, const struct clt_report *report)
{
    const struct clt_report_process *first = NULL;
    size_t count = 0;
    for (size_t index = 0; index < report->process_count; index++) {
        const struct clt_report_process *process = report->processes[index];
        if (!clt_process_has_exited(process) && count++ == 0)
            first = process;
    }
    if (count > 1) {
        fprintf(out, "%zu of %zu processes did not exit", count, report->process_count);
    } else if (first) {
        if (report->process_count == 1)
            fputs("the process", out);
        else
            clt_print_processes(out, report, &first->index, 1, 1);
        fputc(' ', out);
        clt_print_end(out, first);
    }
    return count > 0;
}

static void print_counts(FILE *out, const struct clt_totals *totals, const char *if_no_error)
{
    fputs(totals->errors ? clt_count_words(totals->errors, "error").text : if_no_error, out);
    if (totals->notes)
        fprintf(out, ", %s", clt_count_words(totals->notes, "note").text);
    if (totals->suppressed)
        fprintf(out, ", %" PRIu64 " suppressed", totals->suppressed);
}

/* Why no error is no proof. Returns whether there is such a reason. */
static bool print_doubt(FILE *out, const struct clt_report *report)
{
    if (print_unfinished(out, report))
        return true;
    if (clt_warnings_of(report).count == 0)
        return false;
    bool is_empty = report->process_count == 0 && report->finding_count == 0;
    fputs(is_empty ? "nothing was checked" : "not all is known: see the warnings", out);
    return true;
}

/* A sweep leaves out the errors that the program also has when nothing fails. */
static const char *no_error_words(const struct clt_report *report, const struct clt_totals *totals)
{
    for (size_t index = 0; index < report->process_count; index++) {
        if (report->processes[index]->injected)
            return "no new error after an injected failure";
    }
    return totals->notes || totals->suppressed ? "no error" : "no leak and no misuse";
}

/* Its "words" lead. Its "tone" is "good" only for a whole run with no finding and no warning. */
static json_t *verdict_json(const struct clt_report *report, const struct clt_totals *totals)
{
    struct clt_strbuf doubt, counts;
    bool is_sure = !print_doubt(clt_strbuf_open(&doubt), report);
    print_counts(clt_strbuf_open(&counts), totals,
                 is_sure ? no_error_words(report, totals) : "no error was seen");
    bool counts_lead = totals->errors || is_sure;
    const char *tone = totals->errors  ? "error"
                       : !is_sure      ? "warning"
                       : totals->notes ? "note"
                                       : "good";
    return json_pack("{ss so so*}", "tone", tone, "words",
                     clt_words_of_draft(counts_lead ? &counts : &doubt), "aside",
                     clt_words_of_draft(counts_lead ? &doubt : &counts));
}

static json_t *notices_json(const struct clt_report *report, const struct clt_totals *totals)
{
    struct clt_transcript transcript;
    const struct clt_printer *printer = clt_transcript_open(&transcript, report);
    clt_print_warnings(printer);
    clt_print_notes(printer, totals);
    clt_print_suppression_notes(printer);
    clt_print_suggested_check(printer);
    return clt_transcript_close(&transcript);
}

/* Takes `aside`, which may be NULL. */
static void add_tile(json_t *tiles, const char *name, struct clt_short_text value, json_t *aside)
{
    json_array_append_new(
        tiles, json_pack("{ss ss so*}", "name", name, "value", value.text, "aside", aside));
}

static json_t *tiles_json(const struct clt_report *report, const struct clt_totals *totals)
{
    json_t *tiles = json_array();
    struct clt_short_text leaked = clt_count_words(totals->leaked_objects, "object");
    add_tile(tiles, "Leaked", clt_size_words(totals->leaked_bytes),
             totals->reachable_objects ? json_sprintf("%s, %" PRIu64 " still reachable",
                                                      leaked.text, totals->reachable_objects)
                                       : json_string(leaked.text));
    uint64_t may_keep = totals->may_keep_alive_bytes;
    add_tile(tiles, "Kept alive by leaks", clt_size_words(totals->kept_alive_bytes - may_keep),
             may_keep ? json_sprintf("may keep %s alive", clt_size_words(may_keep).text) : NULL);
    if (totals->live_objects)
        add_tile(tiles, "Still held", clt_size_words(totals->live_bytes),
                 json_string(clt_count_words(totals->live_objects, "object").text));
    add_tile(tiles, "Misuse", clt_count_words(totals->misuses, "time"), NULL);
    const struct clt_report_process *highest = clt_report_highest(report);
    if (highest)
        add_tile(tiles, "Peak device memory", clt_size_words(highest->peak_bytes),
                 report->process_count > 1 ? json_string("in one process") : NULL);
    add_tile(tiles, "Made", clt_count_words(totals->objects_created, "object"), NULL);
    return tiles;
}

json_t *clt_page_summary(const struct clt_report *report)
{
    struct clt_totals totals = clt_report_totals(report);
    return json_pack("{so so so}", "verdict", verdict_json(report, &totals), "notices",
                     notices_json(report, &totals), "tiles", tiles_json(report, &totals));
}
