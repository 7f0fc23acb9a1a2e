/* Short ways to run the command as a user types it. */
#ifndef TESTS_CLI_CLI_H
#define TESTS_CLI_CLI_H

#include "tests/support/findings.h"

/* `cltrack ARGUMENT...`, with nothing added. */
#define CLTRACK(...) RUN(.program = command_path(), .way = WAY_NONE, .arguments = LIST(__VA_ARGS__))

/* A shell script, in which $0 is the command and $1 is the program of steps. */
#define SCRIPT(script, ...)                                                                        \
    RUN(.program = "sh", .way = WAY_NONE, .directory = scratch_path("."),                          \
        .arguments = LIST("-c", text_format("%s", script), command_path(), program_path("steps")), \
        __VA_ARGS__)

#define STEPS(...) .program = "steps", .arguments = LIST(__VA_ARGS__)

/* The pid that the step `wait` printed. */
static inline char *await_pid(struct run *run)
{
    run_await(run, " is waiting");
    return text_format("%ld", strtol(strstr(run->out, "pid ") + strlen("pid "), NULL, 10));
}

/* Makes the JSON file at `path` the report of `run`, for tests/support/findings.h. */
static inline struct run *with_report(struct run *run, const char *path)
{
    json_decref(run->report);
    run->report = json_load_file(path, 0, NULL);
    assert_run(run, run->report);
    return run;
}

#endif
