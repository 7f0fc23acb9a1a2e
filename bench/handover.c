/* The ring of batches between a creating thread and a releasing one. */
#include "handover.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdlib.h>

/* Far longer than a batch takes, so a thread sleeps only while other contenders have their turns.
 */
#define SPINS 2000

struct ring {
    sem_t empty;
    sem_t full;
    size_t length;
    size_t given;
    struct handover_batch batches[];
};

static void wait_for(sem_t *semaphore)
{
    for (int spins = 0; spins < SPINS; spins++) {
        if (sem_trywait(semaphore) == 0)
            return;
        sched_yield();
    }
    while (sem_wait(semaphore) != 0)
        continue;
}

static void release_for_ever(void *data)
{
    struct ring *ring = data;
    for (size_t taken = 0;; taken++) {
        wait_for(&ring->full);
        const struct handover_batch *batch = &ring->batches[taken % ring->length];
        for (size_t i = 0; i < batch->count; i++)
            BENCH_CHECK(clReleaseMemObject(batch->buffers[i]));
        sem_post(&ring->empty);
    }
}

static void *start_thread(void *ring)
{
    bench_descend(0, release_for_ever, ring);
    return NULL;
}

void handover_prepare(struct bench_thread *thread)
{
    struct ring *ring = calloc(1, sizeof *ring + thread->size * sizeof *ring->batches);
    if (!ring || thread->size == 0)
        bench_fail("making that many batches", (long)thread->size);
    ring->length = thread->size;
    sem_init(&ring->empty, 0, ring->length);
    sem_init(&ring->full, 0, 0);
    thread->data = ring;
    pthread_t releaser;
    int error = pthread_create(&releaser, NULL, start_thread, ring);
    if (error)
        bench_fail("pthread_create", error);
}

struct handover_batch *handover_take(struct bench_thread *thread)
{
    struct ring *ring = thread->data;
    wait_for(&ring->empty);
    return &ring->batches[ring->given++ % ring->length];
}

void handover_give(struct bench_thread *thread, bool is_last)
{
    struct ring *ring = thread->data;
    sem_post(&ring->full);
    for (size_t i = 0; is_last && i < ring->length; i++)
        wait_for(&ring->empty);
    for (size_t i = 0; is_last && i < ring->length; i++)
        sem_post(&ring->empty);
}
