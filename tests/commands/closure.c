/* Warshall's algorithm, and the definition of a race. */
#include "tests/commands/closure.h"

uint64_t graph_reach(const struct graph *graph, uint64_t nodes)
{
    for (uint64_t seen = 0; seen != nodes;) {
        int node = __builtin_ctzll(nodes & ~seen);
        seen |= BIT(node);
        nodes |= graph->before[node];
    }
    return nodes;
}

void graph_close(struct graph *graph)
{
    for (int middle = 0; middle < 2 * STEPS_MAX; middle++)
        for (int node = 0; node < 2 * STEPS_MAX; node++)
            if (graph->before[node] & BIT(middle))
                graph->before[node] |= graph->before[middle];
}

enum race graph_race(const struct graph *graph, int one, int other)
{
    const struct touch *a = &graph->touches[one], *b = &graph->touches[other];
    if (one == other || graph->before[one] & BIT(other) || graph->before[other] & BIT(one))
        return NO_RACE;
    for (int i = 0; i < BUFFERS; i++)
        if (a->writes[i] & (b->reads[i] | b->writes[i]) || a->reads[i] & b->writes[i])
            return a->is_kernel || b->is_kernel ? POSSIBLE_RACE : CERTAIN_RACE;
    return NO_RACE;
}
