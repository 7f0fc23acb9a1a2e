/*
 * What the programs under test share. They are plain OpenCL programs that know nothing of cltrack.
 *
 * Each is a table of scenarios. It runs those that its arguments name, or else all, and says on its
 * standard output what a checker should find: see tests/e2e/expectations.h.
 */
#ifndef TESTS_PROGRAMS_PROGRAM_H
#define TESTS_PROGRAMS_PROGRAM_H

#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The status of a program whose own check failed. */
#define STATUS_FAILED 70

/* Prints the number of the next line, for a test to look for in a stack. */
#define MARK(name) dprintf(STDOUT_FILENO, "mark %s %d %s\n", name, __LINE__ + 1, __func__)

/* Announces a finding, whose stacks start at the marks since the last one. */
#define EXPECT(id, kind, call, count, bytes)                                                       \
    dprintf(STDOUT_FILENO, "expect %s %s %s %d %d\n", id, kind, call, (int)(count), (int)(bytes))

/* Announces a part of the next finding's cause, as for printf. */
#define CAUSE(...) (dprintf(STDOUT_FILENO, "cause " __VA_ARGS__), dprintf(STDOUT_FILENO, "\n"))

/* The marked calls have no finding. */
#define FORGET_MARKS() dprintf(STDOUT_FILENO, "passed\n")

/* Ends a scenario that needs more than the driver has. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            dprintf(STDOUT_FILENO, "unsupported %s\n", __func__);                                  \
            return;                                                                                \
        }                                                                                          \
    } while (0)

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == CL_SUCCESS)

static inline void check(bool holds, const char *text, const char *file, int line)
{
    if (!holds) {
        dprintf(STDERR_FILENO, "%s:%d: failed: %s\n", file, line, text);
        _exit(STATUS_FAILED);
    }
}

struct scenario {
    const char *name;
    void (*run)(void);
};

#define SCENARIO(function) {#function, function}

static inline void run_scenario(const struct scenario *scenarios, const char *name)
{
    bool found = false;
    for (; scenarios->name; scenarios++) {
        if (!name || strcmp(scenarios->name, name) == 0) {
            dprintf(STDOUT_FILENO, "scenario %s\n", scenarios->name);
            scenarios->run();
            found = true;
        }
    }
    CHECK(found);
}

/* `scenarios` ends with an empty entry, and `names` with NULL. */
static inline void run_scenarios(const struct scenario *scenarios, char **names)
{
    if (!*names)
        run_scenario(scenarios, NULL);
    for (; *names; names++)
        run_scenario(scenarios, *names);
}

#endif
