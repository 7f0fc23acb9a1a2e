/*
 * Runs a program under cltrack, and keeps its output, its status and its JSON report.
 *
 *     struct run *run = RUN(.program = "leaks", .arguments = LIST("buffer"), .way = WAY_LAYER);
 *     assert_status(run, 0);
 *     json_t *leak = assert_finding(run, "leak", "buffer");
 *
 * A run lasts until the test ends, and is never freed by the caller.
 */
#ifndef TESTS_SUPPORT_RUN_H
#define TESTS_SUPPORT_RUN_H

#include <criterion/criterion.h>
#include <jansson.h>
#include <sys/types.h>

#include "tests/support/drivers.h"
#include "tests/support/files.h"

enum way {
    WAY_COMMAND,
    WAY_DROP_IN, /* the program's twin that is linked to libcltrack.so */
    WAY_LAYER,
    WAY_NONE, /* as it is; with command_path() as the program, this runs a subcommand */
};

#define EACH_WAY(way) for (enum way way = WAY_COMMAND; (way) < WAY_NONE; (way)++)

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

struct request {
    /* The name of a cltrack_test_program(). Any other is a path, or is looked for in PATH. */
    const char *program;
    const char *const *arguments;
    enum way way;
    enum driver driver; /* the test is skipped if it is not installed */
    bool plain_loader;  /* use the loader that knows no layers */
    /* Each is "name=value" or "name": a flag of the command, or else a part of CLTRACK_OPTIONS. */
    const char *const *options;
    bool no_report;                 /* do not add a `json` option */
    const char *const *environment; /* "NAME=value" sets and "NAME" unsets */
    const char *input;              /* for stdin, which is otherwise empty */
    const char *directory;
    void (*prepare)(void); /* called in the child, just before exec */
};

struct run {
    pid_t pid;
    int status; /* as a shell gives it: the exit status, or 128 plus the signal */
    int signal; /* that killed it, or 0 */
    char *out;
    char *err;
    json_t *report; /* NULL if none was written */
    const char *report_path;
    const char *command_line;
    /* Private. */
    int descriptors[3];
    size_t lengths[3];
};

#define RUN(...) run_finish(START(__VA_ARGS__))
#define START(...) run_start(&(struct request){__VA_ARGS__})

/* Starts it in a process group of its own. Without `input`, its stdin stays open until the finish.
 */
struct run *run_start(const struct request *request);
/* Returns once its stdout or stderr holds `text`. The test fails if it ends first. */
void run_await(struct run *run, const char *text);
/* Writes to its stdin. */
void run_send(struct run *run, const char *text);
/* Closes its stdin, and waits for it and for all that share its output, but not for a silent
 * minute. */
struct run *run_finish(struct run *run);

/* Where the library writes for a process that has lost its standard error. */
#define last_resort_path(pid) text_format("/tmp/cltrack.%ld.log", (long)(pid))

/* The command line, status and output, for the message of a failed assertion. */
const char *run_describe(const struct run *run);

#define assert_run(run, condition) cr_assert(condition, "%s\n%s", #condition, run_describe(run))

/* These evaluate their run once, so it may be a call. */
#define assert_status(run, expected) assert_of(run, it->status == (expected))
#define assert_printed(run, text) assert_of(run, strstr(it->out, text))
#define assert_reported(run, text) assert_of(run, strstr(it->err, text))
#define assert_of(subject, condition)                                                              \
    do {                                                                                           \
        const struct run *it = (subject);                                                          \
        assert_run(it, condition);                                                                 \
    } while (0)

#endif
