/* `cltrack replay FOLDER`: runs observers on a trace, and rebuilds its report. */
#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/arguments/parse.h"
#include "cli/arguments/validate_options.h"
#include "cli/commands/commands.h"
#include "cli/supervise/requests.h"
#include "config.h"
#include "observers/plugins/plugin.h"
#include "report/formats/text_format.h"
#include "trace/names.h"
#include "trace/replay/call_table.h"
#include "trace/replay/history.h"
#include "trace/replay/reader.h"
#include "trace/replay/replay.h"
#include "trace/replay/source.h"

enum {
    OBJECT,
    CALLS
};

static struct clt_extra_flag extras[] = {
    [OBJECT] = {"object", "=HANDLE|NAME", "print the history of this object", NULL},
    [CALLS] = {"calls", "", "print a table of calls and their times", NULL},
    {0},
};

static bool applies(const struct clt_option *option)
{
    return clt_option_is_one_of(option, (const char *[]){"observer", "log-path", "json", "html",
                                                         "quiet", "exitcode", "suppressions",
                                                         "gen-suppressions", "strict", NULL});
}

/* This program defines the observers, the queries and OpenCL. The library has the object API. */
static bool load_plugins(const struct clt_options *options)
{
    char *self = options->observer_count ? realpath("/proc/self/exe", NULL) : NULL;
    if (self) {
        *strrchr(self, '/') = '\0';
        char *library = clt_xasprintf("%s/../" CLT_LIBRARY_FILE, self);
        dlopen(library, RTLD_LAZY | RTLD_GLOBAL);
        free(library);
        free(self);
    }
    bool good = true;
    for (size_t i = 0; i < options->observer_count; i++)
        good &= clt_plugin_load(options->observers[i]);
    return good;
}

static void warn(const struct clt_reading *reading)
{
    if (clt_replay.newest_version > CLT_TRACE_VERSION)
        clt_print_error("replay: the trace is of version %" PRIu64
                        " and this cltrack knows %d, so it "
                        "may be misread; replay it with the cltrack that recorded it",
                        clt_replay.newest_version, CLT_TRACE_VERSION);
    if (reading->discarded)
        clt_print_error(
            "replay: LTTng discarded at least %s while recording; use a blocking channel",
            clt_count_words(reading->discarded, "event").text);
    if (clt_replay.missing_changes)
        clt_print_error(
            "replay: the trace lacks %s; what such a process held is shown as live, not leaked",
            clt_count_words(clt_replay.missing_changes, "lifetime event").text);
    if (clt_replay.unknown_events || clt_replay.unknown_fields)
        clt_print_error("replay: skipped %s and %s",
                        clt_count_words(clt_replay.unknown_events, "unknown event").text,
                        clt_count_words(clt_replay.unknown_fields, "unknown field").text);
    if (clt_replay.damaged_events)
        clt_print_error("replay: skipped %s whose fields contradict each other",
                        clt_count_words(clt_replay.damaged_events, "event").text);
    if (clt_replay.cut_calls)
        clt_print_error(
            "replay: in %s an array or a text was too long to record, and ends in zeroes",
            clt_count_words(clt_replay.cut_calls, "call").text);
}

/* Returns the exit status. */
static int conclude(const struct clt_options *options, bool is_whole)
{
    struct clt_report *report = clt_replay.report;
    bool has_errors = false;
    if (extras[OBJECT].value || extras[CALLS].value) {
        if (extras[OBJECT].value)
            is_whole &= clt_object_history_finish();
        if (extras[CALLS].value)
            clt_call_table_print();
        is_whole &= clt_report_save_all(report, options);
    } else {
        fflush(stdout);
        is_whole &= clt_report_publish(report, options, clt_replay.log);
        has_errors = clt_report_totals(report).errors > 0;
    }
    if (fflush(stdout) != 0) {
        clt_print_error("cannot write to standard output: %s", strerror(errno));
        is_whole = false;
    }
    return clt_status_of(has_errors, is_whole, options);
}

static int replay(const struct clt_trace_list *traces, const struct clt_options *options)
{
    clt_process_select(0, 0);
    if (extras[OBJECT].value)
        clt_object_history_start(extras[OBJECT].value, traces);
    if (extras[CALLS].value)
        clt_call_table_start();
    if (!load_plugins(options))
        return CLT_STATUS_USAGE;
    struct clt_reading reading = clt_traces_read(traces);
    warn(&reading);
    if (reading.unreadable > 0 && reading.unreadable == traces->count)
        return CLT_STATUS_USAGE;
    return conclude(options, reading.unreadable == 0);
}

static int replay_folder(const char *folder, const struct clt_options *options,
                         const struct clt_suppressions *suppressions)
{
    /* Each open trace has a file for each CPU. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});

    int status = CLT_STATUS_USAGE;
    struct clt_trace_list traces;
    if (!clt_traces_find(folder, &traces)) {
        clt_print_error("replay: cannot read '%s': %s; give the folder of a trace", folder,
                        strerror(errno));
    } else if (traces.count + traces.empty == 0) {
        clt_print_error(
            "replay: there is no trace in '%s'; record one with 'cltrack --trace=FOLDER "
            "PROGRAM', of a program that calls OpenCL",
            folder);
    } else if (clt_sources_prepare()) {
        clt_replay.report = clt_report_new(options->strict, suppressions);
        clt_replay.log = clt_log_open(options->log_path, INFINITY);
        status = replay(&traces, options);
        clt_log_close(clt_replay.log);
        clt_report_free(clt_replay.report);
        clt_sources_finish();
    }
    clt_traces_free(&traces);
    return status;
}

static int run(const struct clt_flags *flags)
{
    if (!flags->operands[0] || flags->operands[1]) {
        clt_print_error("replay needs one folder, that of a trace; see 'cltrack replay --help'");
        return CLT_STATUS_USAGE;
    }
    struct clt_options options;
    struct clt_suppressions *suppressions;
    int status = CLT_STATUS_USAGE;
    if (clt_check_options(&flags->options, getpid(), &options, &suppressions))
        status = replay_folder(flags->operands[0], &options, suppressions);
    clt_suppressions_free(suppressions);
    clt_options_clear(&options);
    return status;
}

int main(int argc, char **argv)
{
    static const struct clt_syntax syntax = {
        .applies = applies,
        .extras = extras,
        .usage = "Usage: cltrack replay [OPTION...] FOLDER\n\n"
                 "Reads a trace that --trace recorded, gives its events to observer plug-ins, and\n"
                 "rebuilds the report of the run.",
        .notes = "--object and --calls print to standard output, in place of the text report.\n"
                 "Otherwise the status is 23 if the report has errors.",
    };
    return argc > 0 ? clt_flags_run(argv, &syntax, run) : CLT_STATUS_USAGE;
}
