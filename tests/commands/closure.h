/* A program as a graph, and its races by brute force. It shares no code with cltrack. */
#ifndef TESTS_COMMANDS_CLOSURE_H
#define TESTS_COMMANDS_CLOSURE_H

#include <stdbool.h>
#include <stdint.h>

#define STEPS_MAX 32
#define BUFFERS 3

/* Each step has two nodes: its command or user event, and the host once the call has returned. */
#define HOST(step) (STEPS_MAX + (step))
#define BIT(node) (UINT64_C(1) << (unsigned)(node))

/* A bit for each cell of a buffer. */
struct touch {
    uint64_t reads[BUFFERS], writes[BUFFERS];
    bool is_kernel;
};

struct graph {
    uint64_t before[2 * STEPS_MAX]; /* the nodes with an edge to each */
    struct touch touches[STEPS_MAX];
};

enum race {
    NO_RACE,
    POSSIBLE_RACE,
    CERTAIN_RACE
};

/* All that a path leads from to any of `nodes`, and those themselves. */
uint64_t graph_reach(const struct graph *graph, uint64_t nodes);

/* Adds an edge for every path. */
void graph_close(struct graph *graph);

/* For a closed graph. */
enum race graph_race(const struct graph *graph, int one, int other);

#endif
