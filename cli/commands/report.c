/* `cltrack report FILE|FOLDER...`: merges JSON reports, and writes them in any format. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments/parse.h"
#include "cli/arguments/validate_options.h"
#include "cli/commands/commands.h"
#include "cli/supervise/requests.h"
#include "report/formats/text_format.h"
#include "report/json/merge_files.h"
#include "report/names.h"

enum {
    FORMAT,
    OUTPUT
};

static struct clt_extra_flag extras[] = {
    [FORMAT] = {"format", "=NAME", "text (the default), json, html, sarif, folded or folded-count",
                NULL},
    [OUTPUT] = {"output", "=FILE", "write that format here, not to standard output", NULL},
    {0},
};

static const char *format_name(unsigned format)
{
    static const char *const names[CLT_FORMAT_COUNT] = {
        [CLT_FORMAT_TEXT] = "text",
        [CLT_FORMAT_JSON] = "json",
        [CLT_FORMAT_HTML] = "html",
        [CLT_FORMAT_SARIF] = "sarif",
        [CLT_FORMAT_FOLDED] = "folded",
        [CLT_FORMAT_FOLDED_COUNT] = "folded-count",
        [CLT_FORMAT_SUPPRESSIONS] = "suppressions",
    };
    return names[format];
}

static bool applies(const struct clt_option *option)
{
    return clt_option_is_one_of(option, (const char *[]){"json", "html", "quiet", "exitcode",
                                                         "suppressions", "gen-suppressions",
                                                         "strict", NULL});
}

static bool write_outputs(struct clt_report *report, const struct clt_options *options,
                          enum clt_format format)
{
    bool written = clt_report_save_all(report, options);
    if (extras[OUTPUT].value)
        return clt_report_save(report, format, extras[OUTPUT].value) && written;
    if (clt_report_print(report, format, options->quiet ? CLT_TEXT_QUIET : 0, stdout) ||
        errno == EPIPE)
        return written;
    clt_print_error("cannot write to standard output: %s", strerror(errno));
    return false;
}

static int merge(char **paths, const struct clt_options *options,
                 const struct clt_suppressions *suppressions, enum clt_format format)
{
    struct clt_report *report = clt_report_new(options->strict, suppressions);
    const char *outputs[] = {options->json, extras[OUTPUT].value};
    struct clt_gathered gathered =
        clt_report_gather(report, paths, outputs, sizeof outputs / sizeof *outputs);
    if (gathered.merged == 0 && gathered.failed == 0)
        clt_print_error("there is no report to read but the output itself");
    bool is_whole =
        gathered.merged > 0 && write_outputs(report, options, format) && gathered.failed == 0;
    if (gathered.merged > 0 && gathered.failed > 0)
        clt_print_error("this report is incomplete: %s merged, and %zu left out",
                        clt_count_words(gathered.merged, "file").text, gathered.failed);
    int status = clt_status_of(clt_report_totals(report).errors > 0, is_whole, options);
    clt_report_free(report);
    return status;
}

static int run(const struct clt_flags *flags)
{
    const char *name = extras[FORMAT].value;
    int format = name ? clt_name_find(name, format_name, CLT_FORMAT_COUNT) : CLT_FORMAT_TEXT;
    if (format < 0) {
        clt_print_error("--format: '%s' is no format; use %s", name, extras[FORMAT].help);
        return CLT_STATUS_USAGE;
    }
    if (!flags->operands[0]) {
        clt_print_error(
            "report needs a JSON report, or a folder of them; see 'cltrack report --help'");
        return CLT_STATUS_USAGE;
    }
    struct clt_options options;
    struct clt_suppressions *suppressions;
    int status = CLT_STATUS_USAGE;
    if (clt_check_options(&flags->options, getpid(), &options, &suppressions) &&
        clt_check_output("output", extras[OUTPUT].value))
        status = merge(flags->operands, &options, suppressions, format);
    clt_suppressions_free(suppressions);
    clt_options_clear(&options);
    return status;
}

int clt_report_main(int argc, char **argv)
{
    static const struct clt_syntax syntax = {
        .applies = applies,
        .extras = extras,
        .usage =
            "Usage: cltrack report [OPTION...] FILE|FOLDER...\n\n"
            "Merges JSON reports, such as those of an MPI job's ranks, into one finding for\n"
            "each site, and writes the result in any format. A folder gives its *.json files,\n"
            "and - is standard input.",
        .notes = "A damaged file is named and left out. The status is 23 if there are errors, and\n"
                 "otherwise 2 if a file was left out.",
    };
    (void)argc;
    return clt_flags_run(argv, &syntax, run);
}
