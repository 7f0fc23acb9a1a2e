/*
 * What the programs under test share. They are plain OpenCL programs that know nothing of cltrack.
 *
 * Each is a table of scenarios, and runs the one that its first argument names.
 */
#ifndef TESTS_PROGRAMS_PROGRAM_H
#define TESTS_PROGRAMS_PROGRAM_H

#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The status of a program whose own check failed, and of one whose driver lacks a feature. */
#define STATUS_FAILED 70
#define STATUS_UNSUPPORTED 77

/* Prints the number of the next line, for a test to look for in a stack. */
#define MARK(name) dprintf(STDOUT_FILENO, "mark %s %d\n", name, __LINE__ + 1)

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

/* Runs the scenario that argv[1] names. The table ends with an empty entry. */
static inline int run_scenario(const struct scenario *scenarios, int argc, char **argv)
{
    for (; argc > 1 && scenarios->name; scenarios++) {
        if (strcmp(scenarios->name, argv[1]) == 0) {
            scenarios->run();
            return 0;
        }
    }
    dprintf(STDERR_FILENO, "%s: no such scenario\n", argv[0]);
    return STATUS_FAILED;
}

#endif
