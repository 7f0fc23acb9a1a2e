/* Handles that other threads have, or had. */
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

#include "tests/reachability/programs/hoard.h"

/* Deeper than any frame that the thread uses afterwards. */
__attribute__((noinline)) static void leave_in_dead_frame(void)
{
    slot frame[8192];
    frame[0] = LOST();
    new_slots(4)[3] = LOST();
    CHECK(frame[0] != NULL);
}

/* Clears the copies that the calls have left where live frames will be. */
__attribute__((noinline)) static void wipe_near_frames(void)
{
    char frame[16384];
    explicit_bzero(frame, sizeof frame);
}

static void *hold_in_many_ways(void *unused)
{
    static __thread slot variable;
    slot local = KEPT();
    variable = KEPT();
    slot *volatile in_arena = new_slots(4);
    in_arena[3] = KEPT();
    leave_in_dead_frame();
    wipe_near_frames();
    CHECK(local && variable);
    stay_for_ever();
    return unused;
}

static void waiting_thread(void)
{
    start_thread(hold_in_many_ways);
}

static void *hold_with_signals_blocked(void *unused)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    slot local = KEPT();
    CHECK(local != NULL);
    stay_for_ever();
    return unused;
}

static void deaf_thread(void)
{
    start_thread(hold_with_signals_blocked);
}

static void *hold_in_register(void *unused)
{
    cl_mem buffer = KEPT();
    signal_done();
    wipe_near_frames();
    for (;;)
        __asm__ volatile("" : "+r"(buffer));
    return unused;
}

static void spinning_thread(void)
{
    start_thread(hold_in_register);
}

/* An arena's heap holds 64 MiB at most, so these fill more than one. */
static void *fill_arena(void *unused)
{
    slot *node = new_slots(2);
    node[1] = KEPT();
    for (int i = 0; i < 1000; i++) {
        slot *before = malloc(100000);
        before[0] = (void *)node;
        node = before;
    }
    keep(node);
    leave_in_dead_frame();
    return unused;
}

/* Its id points into its stack, which glibc keeps for the next thread. */
static void ended_thread(void)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, fill_arena, NULL) == 0 && pthread_join(thread, NULL) == 0);
    keep((void *)thread);
}

static void *churn(void *unused)
{
    static slot *volatile blocks[2][64];
    static int count;
    slot *volatile *own = blocks[count++];
    signal_done();
    for (size_t i = 1;; i = i * 6364136223846793005u + 1) {
        slot *volatile *place = &own[i >> 58];
        free((void *)*place);
        *place = malloc(16 + (i >> 20) % (i >> 40 & 7 ? 4000 : 400000));
        slot *pages = mmap(NULL, 65536, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages != MAP_FAILED && *place) {
            pages[0] = (void *)*place;
            (*place)[0] = (void *)pages;
            munmap((void *)pages, 65536);
        }
    }
    return unused;
}

/* The second inherits a mask that keeps it running through the scan. */
static void churning_threads(void)
{
    start_thread(churn);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    start_thread(churn);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

const struct scenario threads[] = {
    SCENARIO(churning_threads), SCENARIO(waiting_thread), SCENARIO(deaf_thread),
    SCENARIO(spinning_thread),  SCENARIO(ended_thread),   {0},
};
