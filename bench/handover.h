/* A second thread, which releases the buffers that a workload hands it in batches. */
#ifndef BENCH_HANDOVER_H
#define BENCH_HANDOVER_H

#include <stdbool.h>

#include "harness.h"

#define HANDOVER_BATCH 256

struct handover_batch {
    size_t count;
    cl_mem buffers[HANDOVER_BATCH];
};

/* Starts that thread. With `thread->size` 1 the two take turns; with 2 they work at once. */
void handover_prepare(struct bench_thread *thread);

/* Waits for an empty batch. */
struct handover_batch *handover_take(struct bench_thread *thread);
/* Hands that batch over. After the last of a run, it waits until all have been released. */
void handover_give(struct bench_thread *thread, bool is_last);

#endif
