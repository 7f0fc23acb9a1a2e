/* `cltrack report FILE|FOLDER...`: merges JSON reports, and writes them in any format. */
#include "cli/commands/commands.h"
#include "cli/commands/output_flags.h"
#include "report/formats/text_format.h"
#include "report/json/merge_files.h"

static const char *const formats[CLT_FORMAT_COUNT + 1] = {
    CLT_COMMON_FORMATS,
    [CLT_FORMAT_HTML] = "html",
    [CLT_FORMAT_FOLDED] = "folded",
    [CLT_FORMAT_FOLDED_COUNT] = "folded-count",
    [CLT_FORMAT_SUPPRESSIONS] = "suppressions",
};

CLT_DEFINE_FLAGS(CLT_OUTPUT_FLAGS);

static bool write_outputs(struct clt_report *report, const struct clt_options *options,
                          const struct flags *flags)
{
    bool written = clt_report_save_all(report, options);
    struct clt_output output = {.report = report, .format = flags->format};
    return clt_output_deliver(output, flags->output, options) && written;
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
