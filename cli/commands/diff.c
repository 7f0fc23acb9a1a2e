/* `cltrack diff OLD.json NEW.json`: what grew between two reports, by site. */
#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/commands/output_flags.h"
#include "report/json/merge_files.h"

static const char *const formats[] = {CLT_COMMON_FORMATS, NULL};

CLT_DEFINE_FLAGS(CLT_OUTPUT_FLAGS);

/* A side with a file missing would show as growth, or hide it. */
static bool read_side(struct clt_report *report, char *path)
{
    return clt_report_gather(report, (char *[]){path, NULL}, NULL, 0).failed == 0;
}

static int compare(const struct clt_report *older, struct clt_report *newer,
                   const struct clt_options *options, const struct flags *flags)
{
    struct clt_diff diff = clt_report_diff(older, newer);
    struct clt_output output = {.report = newer, .diff = &diff, .format = CLT_FORMAT_JSON};
    bool written = !options->json || clt_output_save(output, options->json);
    output.format = flags->format;
    written &= clt_output_deliver(output, flags->output, options);
    free(diff.changes);
    return clt_status_of(diff.new_errors > 0, written, options);
}

static int run(struct clt_arguments *arguments)
{
    const struct clt_options *options = &arguments->options;
    char **paths = arguments->operands;
    struct clt_report *older = clt_report_new(options, arguments->suppressions);
    struct clt_report *newer = clt_report_new(options, arguments->suppressions);
    bool are_read = read_side(older, paths[0]);
    are_read &= read_side(newer, paths[1]);
    int status = are_read ? compare(older, newer, options, arguments->flags) : CLT_STATUS_USAGE;
    clt_report_free(older);
    clt_report_free(newer);
    return status;
}

const struct clt_command clt_diff_command = {
    .name = "diff",
    .summary = "show what grew between two reports",
    .synopsis = "[OPTION...] OLD.json NEW.json",
    .description =
        "Shows what grew and what shrank, by site, between two snapshots of a process or\n"
        "the reports of two builds. Either may be a folder of reports.",
    .notes = "The status is 23 if NEW has an error that OLD has not, or has it more often or\n"
             "with clearly more bytes.",
    .flags = &own_flags,
    .operands = CLT_OPERANDS_TWO_FILES,
    .operand_error = "diff needs two JSON reports, the older first",
    .run = run,
};
