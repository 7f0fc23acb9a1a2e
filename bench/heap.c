/* Heaps for the scan at exit to search in full, since one buffer is lost. `size` is in MiB. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

#define NODE_BYTES 64 /* with malloc's header */
#define ARRAY_BYTES ((size_t)1 << 20)

static void *volatile root;

static void *allocate(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        bench_fail("malloc", 0);
    return memory;
}

/* Each node points to the one before it, or with `is_shuffled` to one anywhere in the heap. */
static void link_nodes(size_t count, int is_shuffled)
{
    void ***nodes = allocate(count * sizeof *nodes);
    uint64_t random = 1;
    for (size_t i = 0; i < count; i++) {
        random = random * 6364136223846793005u + 1;
        size_t other = is_shuffled ? (random >> 32) % (i + 1) : i;
        nodes[i] = other < i ? nodes[other] : NULL;
        nodes[other] = memset(allocate(NODE_BYTES - 8), 0, NODE_BYTES - 8);
    }
    for (size_t i = 0; i < count; i++) {
        *nodes[i] = root;
        root = nodes[i];
    }
    free(nodes);
}

static void prepare_list(struct bench_thread *thread)
{
    link_nodes((thread->size << 20) / NODE_BYTES, 0);
}

static void prepare_shuffled(struct bench_thread *thread)
{
    link_nodes((thread->size << 20) / NODE_BYTES, 1);
}

static void prepare_arrays(struct bench_thread *thread)
{
    for (size_t i = 0; i < thread->size; i++) {
        float *array = allocate(ARRAY_BYTES);
        for (size_t at = 0; at < ARRAY_BYTES / sizeof *array; at++)
            array[at] = (float)at;
        *(void **)array = root;
        root = array;
    }
}

static void run_lose(struct bench_thread *thread, size_t rounds)
{
    while (rounds--) {
        cl_int status;
        clCreateBuffer(thread->context, 0, BENCH_BUFFER_SIZE, NULL, &status);
        BENCH_CHECK(status);
    }
}

int main(int argc, char **argv)
{
    static const struct bench_workload workloads[] = {
        {"arrays", prepare_arrays, run_lose},
        {"list", prepare_list, run_lose},
        {"shuffled", prepare_shuffled, run_lose},
    };
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
