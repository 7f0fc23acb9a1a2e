/* Renders a report in memory, and then writes it in one piece. */
#include "report/formats/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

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

static void write_format(const struct clt_printer *printer, enum clt_format format)
{
    switch (format) {
    case CLT_FORMAT_JSON:
        clt_write_json(printer->report, printer->out);
        break;
    case CLT_FORMAT_HTML:
        clt_write_html(printer->report, printer->out);
        break;
    case CLT_FORMAT_SARIF:
        clt_write_sarif(printer->report, printer->out);
        break;
    case CLT_FORMAT_FOLDED:
    case CLT_FORMAT_FOLDED_COUNT:
        clt_write_folded(printer->report, format == CLT_FORMAT_FOLDED_COUNT, printer->out);
        break;
    case CLT_FORMAT_SUPPRESSIONS:
        clt_write_suppressions(printer->report, printer->out);
        break;
    default:
        clt_print_report(printer);
    }
}

static void render(struct clt_report *report, enum clt_format format, unsigned flags, bool colour,
                   struct clt_strbuf *buffer)
{
    clt_report_sort(report);
    struct clt_printer printer = {clt_strbuf_open(buffer), colour, flags, report};
    write_format(&printer, format);
    clt_strbuf_close(buffer);
}

bool clt_report_print(struct clt_report *report, enum clt_format format, unsigned text_flags,
                      FILE *out)
{
    struct clt_strbuf buffer;
    render(report, format, text_flags, clt_wants_colour(out), &buffer);
    bool written = clt_stream_write(out, buffer.text, buffer.size);
    free(buffer.text);
    return written;
}

bool clt_report_save(struct clt_report *report, enum clt_format format, const char *path)
{
    struct clt_strbuf buffer;
    render(report, format, 0, false, &buffer);
    bool written = clt_file_write(path, buffer.text, buffer.size);
    if (!written)
        clt_print_error("cannot write %s: %s", path, strerror(errno));
    free(buffer.text);
    return written;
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
        struct clt_printer printer = {clt_strbuf_open(&buffer), clt_wants_colour(log), 0, report};
        clt_print_finding(&printer, added);
        clt_strbuf_close(&buffer);
        if (!clt_stream_write(log, buffer.text, buffer.size))
            result = CLT_ANNOUNCE_FAILED;
        free(buffer.text);
    }
    clt_report_free(report);
    return result;
}
