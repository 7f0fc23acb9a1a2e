/* Lists the results, and finds their words and their places in the checkout. */
#include "report/formats/results.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "report/fingerprint.h"
#include "report/formats/diff_write.h"
#include "report/names.h"
#include "report/support/xalloc.h"
#include "report/symbols/source_path.h"

static void add_results(struct clt_results *results, const struct clt_diff *diff, bool are_errors)
{
    for (size_t index = 0; index < (diff ? diff->count : results->report->finding_count); index++) {
        const struct clt_change *change = diff ? &diff->changes[index] : NULL;
        const struct clt_report_finding *finding =
            change ? change->finding : results->report->findings[index];
        struct clt_result result = {finding, change,
                                    clt_fingerprint_of(&results->fingerprints, finding),
                                    change ? change->is_new_error : finding->is_error};
        /* A finding with no fingerprint is only in the older report. */
        if (result.is_error == are_errors && result.fingerprint &&
            (!change || clt_change_grew(change)))
            CLT_APPEND(results->items, results->count, result);
    }
}

struct clt_results clt_results_of(const struct clt_report *report, const struct clt_diff *diff)
{
    struct clt_results results = {
        .report = report, .warnings = clt_warnings_of(report), .root = getcwd(NULL, 0)};
    clt_fingerprints_add(&results.fingerprints, report);
    add_results(&results, diff, true);
    results.errors = results.count;
    add_results(&results, diff, false);
    return results;
}

void clt_results_free(struct clt_results *results)
{
    clt_table_clear(&results->fingerprints);
    free(results->items);
    free(results->root);
}

char *clt_result_headline(const struct clt_result *result)
{
    struct clt_strbuf line;
    clt_strbuf_open(&line);
    if (result->change)
        clt_print_change_headline(line.out, result->change);
    else
        clt_print_headline(line.out, result->finding);
    clt_strbuf_close(&line);
    return line.text;
}

char *clt_result_text(const struct clt_results *results, const struct clt_result *result)
{
    struct clt_strbuf lines;
    struct clt_printer printer = {.out = clt_strbuf_open(&lines), .report = results->report};
    if (result->change)
        clt_print_change(&printer, result->change);
    else
        clt_print_finding(&printer, result->finding);
    clt_strbuf_close(&lines);
    /* Its first word is the ==PID==. */
    size_t start = strcspn(lines.text, " ") + 1;
    lines.text[lines.size - 1] = '\0';
    return memmove(lines.text, lines.text + start, lines.size - start);
}

const struct clt_source_frame *clt_reviewed_frame(const struct clt_backtrace *stack)
{
    for (size_t index = 0; stack && index < stack->depth; index++) {
        if (stack->frames[index]->line && clt_backtrace_origin(stack, index) == CLT_ORIGIN_USER)
            return stack->frames[index];
    }
    return clt_backtrace_place(stack);
}

static const char *from_root(const struct clt_results *results, const char *path)
{
    const char *relative = clt_path_below(path, results->root);
    return relative && *relative ? relative : path;
}

const char *clt_results_path(const struct clt_results *results,
                             const struct clt_source_frame *frame)
{
    if (!frame->path || (!frame->line && frame->module))
        return frame->module ? from_root(results, frame->module) : NULL;
    const char *path = from_root(results, clt_source_path_of_frame(frame));
    /* The report is from another machine, where the short name was relative to the checkout. */
    if (*path == '/' && frame->file && *frame->file != '/' && access(path, F_OK) != 0)
        return frame->file;
    return path;
}

const char *clt_results_program(const struct clt_results *results,
                                const struct clt_report_finding *finding)
{
    const struct clt_report_process *process =
        finding->process_count ? results->report->processes[finding->processes[0]] : NULL;
    const char *program = process && process->argument_count ? process->command[0] : NULL;
    if (program && strncmp(program, "./", 2) == 0 && program[2])
        program += 2;
    return program ? from_root(results, program) : "unknown-program";
}
