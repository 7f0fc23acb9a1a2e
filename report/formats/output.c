/* Sends a report or a diff, in any format, to a stream or a file. */
#include "report/formats/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/diff_write.h"
#include "report/formats/formats.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/ledger/from_ledger.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"
#include "report/symbols/debuginfod.h"

void clt_report_configure(const struct clt_options *options)
{
    clt_full_stacks = options->full_stacks;
    const char *obstacle = options->debuginfod ? clt_debuginfod_enable() : NULL;
    if (obstacle)
        clt_print_error("debuginfod has no effect: %s", obstacle);
}

struct rendering {
    struct clt_output output;
    bool colour;
};

static void write_results(const struct clt_output *output,
                          void (*write)(const struct clt_results *, FILE *), FILE *out)
{
    struct clt_results results = clt_results_of(output->report, output->diff);
    write(&results, out);
    clt_results_free(&results);
}

static void render(const void *subject, FILE *out)
{
    const struct rendering *rendering = subject;
    const struct clt_output *output = &rendering->output;
    struct clt_printer printer = {.out = out,
                                  .colour = rendering->colour,
                                  .flags = output->text_flags,
                                  .report = output->report};
    clt_report_sort(output->report);
    switch (output->format) {
    case CLT_FORMAT_JSON:
        if (output->diff)
            clt_diff_write_json(output->diff, out);
        else
            clt_write_json(output->report, out);
        break;
    case CLT_FORMAT_SARIF:
        write_results(output, clt_write_sarif, out);
        break;
    case CLT_FORMAT_GITHUB:
        write_results(output, clt_write_github, out);
        break;
    case CLT_FORMAT_JUNIT:
        write_results(output, clt_write_junit, out);
        break;
    case CLT_FORMAT_HTML:
        clt_write_html(output->report, out);
        break;
    case CLT_FORMAT_FOLDED:
    case CLT_FORMAT_FOLDED_COUNT:
        clt_write_folded(output->report, output->format == CLT_FORMAT_FOLDED_COUNT, out);
        break;
    case CLT_FORMAT_SUPPRESSIONS:
        clt_write_suppressions(output->report, out);
        break;
    default:
        if (output->diff)
            clt_print_diff(&printer, output->diff);
        else
            clt_print_report(&printer);
    }
}

bool clt_output_print(struct clt_output output, FILE *out)
{
    struct rendering rendering = {output, clt_wants_colour(out)};
    return clt_stream_print(out, (struct clt_content){render, &rendering});
}

bool clt_output_save(struct clt_output output, const char *path)
{
    struct rendering rendering = {output, false};
    bool written = clt_file_print(path, (struct clt_content){render, &rendering});
    if (!written)
        clt_print_error("cannot write %s: %s", path, strerror(errno));
    return written;
}

bool clt_report_print(struct clt_report *report, enum clt_format format, unsigned text_flags,
                      FILE *out)
{
    return clt_output_print((struct clt_output){report, NULL, format, text_flags}, out);
}

bool clt_report_save(struct clt_report *report, enum clt_format format, const char *path)
{
    return clt_output_save((struct clt_output){.report = report, .format = format}, path);
}

bool clt_report_save_all(struct clt_report *report, const struct clt_options *options)
{
    const char *paths[CLT_FORMAT_COUNT] = {
        [CLT_FORMAT_JSON] = options->json,
        [CLT_FORMAT_HTML] = options->html,
        [CLT_FORMAT_SUPPRESSIONS] = options->gen_suppressions,
    };
    bool written = true;
    for (int format = 0; format < CLT_FORMAT_COUNT; format++) {
        if (paths[format])
            written &= clt_report_save(report, format, paths[format]);
    }
    return written;
}

bool clt_report_publish(struct clt_report *report, const struct clt_options *options, FILE *log)
{
    /* Files come first: a reader of the log may take its summary line as the end. */
    bool written = clt_report_save_all(report, options);
    unsigned flags = CLT_TEXT_AFTER_MISUSE | (options->quiet ? CLT_TEXT_QUIET : 0);
    if (clt_report_print(report, CLT_FORMAT_TEXT, flags, log))
        return written;
    if (log != stderr) {
        clt_print_error("cannot write %s: %s; the report follows here",
                        options->log_path ? options->log_path : "the log", strerror(errno));
        clt_report_print(report, CLT_FORMAT_TEXT, flags & ~CLT_TEXT_AFTER_MISUSE, stderr);
    }
    return false;
}

enum clt_announcement clt_report_announce(struct clt_reader *reader, clt_ref finding,
                                          const struct clt_options *options,
                                          const struct clt_suppressions *suppressions, FILE *log)
{
    struct clt_ledger_finding misuse;
    if (!clt_reader_misuse(reader, finding, &misuse))
        return CLT_ANNOUNCE_FAILED;
    struct clt_report *report = clt_report_new(options, suppressions);
    struct clt_report_process *process = clt_report_add_process(report, reader, CLT_END_RUNNING);
    struct clt_report_finding alone = clt_finding_of_misuse(reader, &misuse);
    alone.stacks[CLT_ROLE_INJECTED] = process->injected;
    struct clt_report_finding *added = clt_report_absorb(report, &alone);
    clt_finding_add_process(added, process->index);

    enum clt_announcement result = added ? CLT_ANNOUNCE_PRINTED : CLT_ANNOUNCE_SUPPRESSED;
    if (added && log && (added->is_error || !options->quiet)) {
        struct clt_strbuf buffer;
        struct clt_printer printer = {
            .out = clt_strbuf_open(&buffer), .colour = clt_wants_colour(log), .report = report};
        clt_print_finding(&printer, added);
        clt_strbuf_close(&buffer);
        if (!clt_stream_write(log, buffer.text, buffer.size))
            result = CLT_ANNOUNCE_FAILED;
        free(buffer.text);
    }
    clt_report_free(report);
    return result;
}
