/* Threads that dispatch while others add and remove observers. The sanitizers judge it too. */
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "core/atomic.h"
#include "tests/observers/fixture.h"

#define DISPATCHERS 4
#define REWRITERS 2
#define REWRITES 150

static unsigned rewriters_left = REWRITERS;
static unsigned long made, created, entered, late_calls;

/* On the heap, and freed as soon as the removal returns. */
struct passing {
    unsigned long calls;
    bool is_removed; /* not atomic: the removal alone must order it */
};

static void count_object(const clt_object_event *event, void *counter)
{
    (void)event;
    clt_add(*(unsigned long *)counter, 1);
}

static void count_entry(const clt_clCreateBuffer_event *event, void *counter)
{
    (void)event;
    clt_add(*(unsigned long *)counter, 1);
}

static void pass_by(struct passing *passing)
{
    __atomic_add_fetch(&passing->calls, 1, __ATOMIC_RELAXED);
    sched_yield();
    if (passing->is_removed)
        clt_add(late_calls, 1);
}

static void on_passing_object(const clt_object_event *event, void *passing)
{
    static unsigned long ignored;
    (void)event;
    pass_by(passing);
    clt_observer_remove(clt_on_destroyed(count_object, &ignored, NULL));
}

static void on_passing_entry(const clt_clCreateBuffer_event *event, void *passing)
{
    (void)event;
    pass_by(passing);
}

static void *dispatch(void *unused)
{
    (void)unused;
    while (clt_load(rewriters_left) > 0) {
        clReleaseMemObject(make_buffer(64));
        clt_add(made, 1);
        sched_yield();
    }
    return NULL;
}

static void *rewrite(void *unused)
{
    (void)unused;
    for (int round = 0; round < REWRITES; round++) {
        struct passing *passing = calloc(1, sizeof *passing);
        clt_observer_options options = {.priority = round % 3 - 1};
        clt_observer *observer =
            round % 2 ? clt_on_created(on_passing_object, passing, &options)
                      : clt_on_clCreateBuffer_entry(on_passing_entry, passing, &options);
        while (clt_load(passing->calls) == 0)
            sched_yield();
        clt_observer_remove(observer);
        passing->is_removed = true;
        sched_yield();
        free(passing);
    }
    clt_sub(rewriters_left, 1);
    return NULL;
}

Test(threads, a_standing_observer_misses_nothing_and_a_removed_one_never_runs,
     .init = open_test_driver)
{
    clt_on_created(count_object, &created, NULL);
    clt_on_clCreateBuffer_entry(count_entry, &entered, NULL);
    pthread_t threads[DISPATCHERS + REWRITERS];
    for (int i = 0; i < DISPATCHERS + REWRITERS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, i < DISPATCHERS ? dispatch : rewrite, NULL),
                     0);
    for (int i = 0; i < DISPATCHERS + REWRITERS; i++)
        pthread_join(threads[i], NULL);

    cr_assert_geq(made, REWRITES);
    cr_assert_eq(created, made);
    cr_assert_eq(entered, made);
    cr_assert_eq(late_calls, 0);
    cr_assert_eq(clt_chain_describe("created", NULL, 0), CLT_CHAIN_MONOMORPHIC);
    cr_assert_eq(clt_chain_describe("destroyed", NULL, 0), CLT_CHAIN_UNOBSERVED);
}
