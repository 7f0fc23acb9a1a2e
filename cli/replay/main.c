/* The program behind `cltrack replay`: runs observers on a trace, and rebuilds its report. */
#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/replay.h"
#include "cli/supervise/child.h"
#include "cli/support/log_file.h"
#include "config.h"
#include "observers/plugins/plugin.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"
#include "trace/names.h"
#include "trace/replay/call_table.h"
#include "trace/replay/history.h"
#include "trace/replay/reader.h"
#include "trace/replay/replay.h"
#include "trace/replay/source.h"

/*
 * A plug-in finds the observer functions, the queries and stand-ins for OpenCL in this program.
 * The library is opened for the rest: the object API.
 */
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
static int conclude(const struct clt_options *options, const struct flags *flags, bool is_whole)
{
    struct clt_report *report = clt_replay.report;
    bool has_errors = false;
    if (flags->object || flags->calls) {
        if (flags->object)
            is_whole &= clt_object_history_finish();
        if (flags->calls)
            clt_call_table_print();
        is_whole &= clt_report_save_all(report, options);
    } else {
        fflush(stdout);
        is_whole &= clt_report_publish(report, options, clt_replay.log);
        has_errors = clt_report_totals(report).errors > 0;
    }
    is_whole &= clt_stdout_written(fflush(stdout) == 0);
    return clt_status_of(has_errors, is_whole, options);
}

static int replay(const struct clt_trace_list *traces, const struct clt_options *options,
                  const struct flags *flags)
{
    clt_process_select(0, 0);
    if (flags->object)
        clt_object_history_start(flags->object, traces);
    if (flags->calls)
        clt_call_table_start();
    if (!load_plugins(options))
        return CLT_STATUS_USAGE;
    struct clt_reading reading = clt_traces_read(traces);
    warn(&reading);
    if (reading.unreadable > 0 && reading.unreadable == traces->count)
        return CLT_STATUS_USAGE;
    return conclude(options, flags, reading.unreadable == 0);
}

static int run(struct clt_arguments *arguments)
{
    const struct clt_options *options = &arguments->options;
    const char *folder = arguments->operands[0];
    /* Each open trace has a file for each stream. */
    clt_raise_descriptor_limit();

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
        clt_replay.report = clt_report_new(options, arguments->suppressions);
        clt_replay.log = clt_log_open(options->log_path, INFINITY);
        status = replay(&traces, options, arguments->flags);
        clt_log_close(clt_replay.log);
        clt_report_free(clt_replay.report);
        clt_sources_finish();
    }
    clt_traces_free(&traces);
    return status;
}

int main(int argc, char **argv)
{
    struct clt_command command = clt_replay_command;
    command.hand_over = NULL;
    command.run = run;
    return argc > 0 ? clt_command_main(&command, argv) : CLT_STATUS_USAGE;
}
