/* `cltrack report FILE|FOLDER...`: merges JSON reports, and writes them in any format. */
#include <errno.h>

#include "cli/commands/commands.h"
#include "report/formats/text_format.h"
#include "report/json/merge_files.h"

static const char *const formats[CLT_FORMAT_COUNT + 1] = {
    [CLT_FORMAT_TEXT] = "text",
    [CLT_FORMAT_JSON] = "json",
    [CLT_FORMAT_HTML] = "html",
    [CLT_FORMAT_SARIF] = "sarif",
    [CLT_FORMAT_FOLDED] = "folded",
    [CLT_FORMAT_FOLDED_COUNT] = "folded-count",
    [CLT_FORMAT_SUPPRESSIONS] = "suppressions",
};

#define FLAGS(FLAG)                                                                                \
    FLAG(enum clt_format, format, CLT_FORMAT_TEXT, "format", CLT_VALUE_WORD, "=NAME",              \
         "the format of the result", .refusal = "is no format", .words = formats)                  \
    FLAG(char *, output, NULL, "output", CLT_VALUE_OUTPUT, "=FILE",                                \
         "write that format here, not to standard output")
CLT_DEFINE_FLAGS(FLAGS);

static bool write_outputs(struct clt_report *report, const struct clt_options *options,
                          const struct flags *flags)
{
    bool written = clt_report_save_all(report, options);
    if (flags->output)
        return clt_report_save(report, flags->format, flags->output) && written;
    unsigned text_flags = options->quiet ? CLT_TEXT_QUIET : 0;
    bool printed = clt_report_print(report, flags->format, text_flags, stdout) || errno == EPIPE;
    return clt_stdout_written(printed) && written;
}

static int run(struct clt_arguments *arguments)
{
    const struct clt_options *options = &arguments->options;
    const struct flags *flags = arguments->flags;
    struct clt_report *report = clt_report_new(options, arguments->suppressions);
    const char *outputs[] = {options->json, flags->output};
    struct clt_gathered gathered =
        clt_report_gather(report, arguments->operands, outputs, sizeof outputs / sizeof *outputs);
    if (gathered.merged == 0 && gathered.failed == 0)
        clt_print_error("there is no report to read but the output itself");
    bool is_whole =
        gathered.merged > 0 && write_outputs(report, options, flags) && gathered.failed == 0;
    if (gathered.merged > 0 && gathered.failed > 0)
        clt_print_error("this report is incomplete: %s merged, and %zu left out",
                        clt_count_words(gathered.merged, "file").text, gathered.failed);
    int status = clt_status_of(clt_report_totals(report).errors > 0, is_whole, options);
    clt_report_free(report);
    return status;
}

const struct clt_command clt_report_command = {
    .name = "report",
    .summary = "merge reports, and write them in any format",
    .synopsis = "[OPTION...] FILE|FOLDER...",
    .description =
        "Merges JSON reports, such as those of an MPI job's ranks, into one finding for\n"
        "each site, and writes the result in any format. A folder gives its *.json files,\n"
        "and - is standard input.",
    .notes = "A damaged file is named and left out. The status is 23 if there are errors, and\n"
             "otherwise 2 if a file was left out.",
    .flags = &own_flags,
    .operands = CLT_OPERANDS_FILES,
    .operand_error = "report needs a JSON report, or a folder of them",
    .run = run,
};
