/* Makes random calls that never deadlock, and draws their graph as the specification gives it. */
#ifndef TESTS_COMMANDS_RANDOM_PROGRAM_H
#define TESTS_COMMANDS_RANDOM_PROGRAM_H

#include "tests/commands/closure.h"

struct program {
    struct graph graph;
    int steps;
    uint64_t held_back; /* the commands that could not run when they were enqueued */
};

/* Creates the queues, buffers and kernel that every program uses. */
void programs_prepare(void);

/* Runs the program of a seed to its end. The calls of step N have N + 1 frames of one function. */
void program_run(struct program *program, uint64_t seed, bool is_verbose);

#endif
