/* Runs a workload on its threads, a slice at a time. */
#include "harness.h"

#include <execinfo.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "scene.h"

/* A batch of rounds grows to last this long, so that reading the clock costs nothing. */
#define BATCH_SECONDS 250e-6
#define THREADS_MAX 1024

struct runner {
    struct bench_thread thread;
    pthread_t id;
    size_t batch;
    size_t rounds;  /* of the latest slice */
    double seconds; /* likewise */
} __attribute__((aligned(128)));

static const struct bench_workload *workload;
static pthread_barrier_t turn;
static __thread unsigned spared_frames;

/* The slice to run: for a time, or for so many rounds. With neither, the threads end. */
static double slice_seconds;
static size_t slice_rounds;

void bench_fail(const char *what, long code)
{
    fprintf(stderr, "%s failed: %ld\n", what, code);
    _Exit(1);
}

void bench_spare_frames(unsigned frames)
{
    spared_frames = frames;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static inline __attribute__((always_inline)) void run_slice(struct runner *runner)
{
    double start = now();
    runner->rounds = 0;
    runner->seconds = 0;
    do {
        size_t batch = slice_rounds ? slice_rounds : runner->batch;
        workload->run(&runner->thread, batch);
        double seconds = now() - start;
        if (!slice_rounds && seconds - runner->seconds < BATCH_SECONDS)
            runner->batch *= 2;
        runner->rounds += batch;
        runner->seconds = seconds;
    } while (runner->seconds < slice_seconds);
}

__attribute__((noinline)) void bench_descend(unsigned spared, void (*function)(void *), void *data)
{
    void *frames[BENCH_DEPTH];
    if (backtrace(frames, BENCH_DEPTH) + 1 + spared < BENCH_DEPTH)
        bench_descend(spared, function, data);
    else
        function(data);
    BENCH_KEEP_FRAME();
}

static void serve(void *runner)
{
    for (;;) {
        pthread_barrier_wait(&turn);
        pthread_barrier_wait(&turn);
        if (slice_seconds == 0 && slice_rounds == 0)
            return;
        run_slice(runner);
    }
}

static void *start_thread(void *data)
{
    struct runner *runner = data;
    scene_join(&runner->thread);
    if (workload->prepare)
        workload->prepare(&runner->thread);
    bench_descend(spared_frames + 1, serve, runner);
    scene_leave(&runner->thread);
    return NULL;
}

static bool read_slice(void)
{
    char line[64];
    slice_seconds = 0;
    slice_rounds = 0;
    const char *amount = fgets(line, sizeof line, stdin) ? strchr(line, ' ') : NULL;
    if (amount && strncmp(line, "seconds", amount - line) == 0)
        slice_seconds = strtod(amount, NULL);
    else if (amount && strncmp(line, "rounds", amount - line) == 0)
        slice_rounds = strtoull(amount, NULL, 10);
    return slice_seconds != 0 || slice_rounds != 0;
}

static void conduct(const struct bench_thread *shared, struct runner *runners, unsigned count)
{
    pthread_barrier_wait(&turn);
    scene_announce(shared);
    while (fflush(stdout) == 0 && read_slice()) {
        pthread_barrier_wait(&turn);
        pthread_barrier_wait(&turn);
        double seconds = 0;
        size_t rounds = 0;
        for (unsigned i = 0; i < count; i++) {
            seconds += runners[i].seconds;
            rounds += runners[i].rounds;
        }
        printf("%.3f\n", 1e9 * seconds / (double)rounds);
    }
    slice_seconds = 0;
    slice_rounds = 0;
    pthread_barrier_wait(&turn);
}

void bench_serve_here(const struct bench_workload *chosen)
{
    struct runner runner = {.batch = 1};
    workload = chosen;
    scene_open(&runner.thread);
    scene_announce(&runner.thread);
    while (fflush(stdout) == 0 && read_slice()) {
        run_slice(&runner);
        printf("%.3f\n", 1e9 * runner.seconds / (double)runner.rounds);
    }
    scene_close(&runner.thread);
}

int bench_main(int argc, char **argv, const struct bench_workload *workloads, size_t count)
{
    unsigned long threads = argc == 4 ? strtoul(argv[2], NULL, 10) : 0;
    for (size_t i = 0; threads && i < count; i++)
        if (strcmp(argv[1], workloads[i].name) == 0)
            workload = &workloads[i];
    if (!workload || threads < 1 || threads > THREADS_MAX) {
        fprintf(stderr, "usage: %s WORKLOAD THREADS SIZE\nworkloads:", argv[0]);
        for (size_t i = 0; i < count; i++)
            fprintf(stderr, " %s", workloads[i].name);
        fputs("\n", stderr);
        return 2;
    }

    static struct runner runners[THREADS_MAX];
    struct bench_thread shared = {.size = strtoull(argv[3], NULL, 10)};
    scene_open(&shared);
    pthread_barrier_init(&turn, NULL, threads + 1);
    for (unsigned i = 0; i < threads; i++) {
        runners[i] = (struct runner){.thread = shared, .batch = 1};
        runners[i].thread.index = i;
        int error = pthread_create(&runners[i].id, NULL, start_thread, &runners[i]);
        if (error)
            bench_fail("pthread_create", error);
    }
    conduct(&shared, runners, threads);
    for (unsigned i = 0; i < threads; i++)
        pthread_join(runners[i].id, NULL);
    scene_close(&shared);
    return 0;
}
