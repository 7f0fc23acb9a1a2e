/* `cltrack diff OLD.json NEW.json`: what grew between two reports, by site. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments/parse.h"
#include "cli/arguments/validate_options.h"
#include "cli/commands/commands.h"
#include "cli/supervise/requests.h"
#include "report/diff.h"
#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/json/merge_files.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"

static bool applies(const struct clt_option *option)
{
    return clt_option_is_one_of(
        option, (const char *[]){"json", "quiet", "exitcode", "suppressions", "strict", NULL});
}

/* A side with a file missing would show as growth, or hide it. */
static bool read_side(struct clt_report *report, char *path)
{
    return clt_report_gather(report, (char *[]){path, NULL}, NULL, 0).failed == 0;
}

static bool save_json(const struct clt_diff *diff, const char *path)
{
    struct clt_strbuf draft;
    clt_diff_write_json(diff, clt_strbuf_open(&draft));
    clt_strbuf_close(&draft);
    bool written = clt_file_write(path, draft.text, draft.size);
    if (!written)
        clt_print_error("cannot write %s: %s", path, strerror(errno));
    free(draft.text);
    return written;
}

static int compare(const struct clt_report *older, const struct clt_report *newer,
                   const struct clt_options *options)
{
    struct clt_diff diff = clt_report_diff(older, newer);
    bool written = !options->json || save_json(&diff, options->json);
    if (diff.new_errors || !options->quiet)
        clt_diff_write_text(&diff, clt_wants_colour(stdout), stdout);
    if (fflush(stdout) != 0) {
        clt_print_error("cannot write to standard output: %s", strerror(errno));
        written = false;
    }
    free(diff.changes);
    return clt_status_of(diff.new_errors > 0, written, options);
}

static bool would_overwrite(const char *output, char *const *inputs)
{
    for (; *inputs; inputs++) {
        if (clt_is_same_file(output, *inputs)) {
            clt_print_error("json: '%s' is one of the reports to compare; choose another path",
                            output);
            return true;
        }
    }
    return false;
}

static int run(const struct clt_flags *flags)
{
    char **paths = flags->operands;
    if (!paths[0] || !paths[1] || paths[2]) {
        clt_print_error("diff needs two JSON reports, the older first; see 'cltrack diff --help'");
        return CLT_STATUS_USAGE;
    }
    struct clt_options options;
    struct clt_suppressions *suppressions;
    int status = CLT_STATUS_USAGE;
    if (clt_check_options(&flags->options, getpid(), &options, &suppressions) &&
        !would_overwrite(options.json, paths)) {
        struct clt_report *older = clt_report_new(options.strict, suppressions);
        struct clt_report *newer = clt_report_new(options.strict, suppressions);
        bool older_is_read = read_side(older, paths[0]);
        if (read_side(newer, paths[1]) && older_is_read)
            status = compare(older, newer, &options);
        clt_report_free(older);
        clt_report_free(newer);
    }
    clt_suppressions_free(suppressions);
    clt_options_clear(&options);
    return status;
}

int clt_diff_main(int argc, char **argv)
{
    static const struct clt_syntax syntax = {
        .applies = applies,
        .usage = "Usage: cltrack diff [OPTION...] OLD.json NEW.json\n\n"
                 "Shows what grew and what shrank, by site, between two snapshots of a process or\n"
                 "the reports of two builds. Either may be a folder of reports.",
        .notes = "The status is 23 if NEW has an error that OLD has not, or has it more often.",
    };
    (void)argc;
    return clt_flags_run(argv, &syntax, run);
}
