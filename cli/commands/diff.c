/* `cltrack diff OLD.json NEW.json`: what grew between two reports, by site. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "report/diff.h"
#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/json/merge_files.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"

/* A side with a file missing would show as growth, or hide it. */
static bool read_side(struct clt_report *report, char *path)
{
    return clt_report_gather(report, (char *[]){path, NULL}, NULL, 0).failed == 0;
}

static bool save_json(const struct clt_diff *diff, const char *path)
{
    struct clt_strbuf buffer;
    clt_diff_write_json(diff, clt_strbuf_open(&buffer));
    clt_strbuf_close(&buffer);
    bool written = clt_file_write(path, buffer.text, buffer.size);
    if (!written)
        clt_print_error("cannot write %s: %s", path, strerror(errno));
    free(buffer.text);
    return written;
}

static int compare(const struct clt_report *older, const struct clt_report *newer,
                   const struct clt_options *options)
{
    struct clt_diff diff = clt_report_diff(older, newer);
    bool written = !options->json || save_json(&diff, options->json);
    if (diff.new_errors || !options->quiet)
        clt_diff_write_text(&diff, clt_wants_colour(stdout), stdout);
    written &= clt_stdout_written(fflush(stdout) == 0);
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
    int status = are_read ? compare(older, newer, options) : CLT_STATUS_USAGE;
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
    .notes = "The status is 23 if NEW has an error that OLD has not, or has it more often.",
    .operands = CLT_OPERANDS_TWO_FILES,
    .operand_error = "diff needs two JSON reports, the older first",
    .run = run,
};
