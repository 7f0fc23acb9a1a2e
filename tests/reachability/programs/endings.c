/* The states in which a process may come to its exit. */
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "tests/reachability/programs/hoard.h"

static _Noreturn void end(void)
{
    fixture_close();
    exit(0);
}

static void exit_with_local(void)
{
    slot local = KEPT();
    CHECK(local != NULL);
    end();
}

static void *end_on_thread(void *unused)
{
    (void)unused;
    end();
}

static void exit_on_smallest_stack(void)
{
    slot local = KEPT();
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    CHECK(local && pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN) == 0);
    CHECK(pthread_create(&thread, &attributes, end_on_thread, NULL) == 0);
    pthread_join(thread, NULL);
}

static void exit_at_once(int signal)
{
    (void)signal;
    exit(0); /* NOLINT(bugprone-signal-handler): programs do */
}

static void exit_inside_malloc(void)
{
    static slot blocks[64];
    fixture_close();
    signal(SIGALRM, exit_at_once);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 2000}, NULL);
    for (size_t i = 1;; i = i * 6364136223846793005u + 1) {
        free(blocks[i >> 58]);
        blocks[i >> 58] = malloc(1100 + (i >> 20) % 9000);
    }
}

/* As malloc leaves it halfway through splitting a free chunk. */
static void unwritten_header(void)
{
    slot *torn = new_slots(10001), *after = new_slots(10001);
    after[5] = KEPT();
    keep(after);
    torn[-1] = NULL;
}

static void forked_child(void)
{
    if (fork() == 0) {
        fixture_open();
        keep(KEPT());
        LOST();
        end();
    }
    CHECK(wait(NULL) > 0);
}

static void no_address_space(void)
{
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){0, RLIM_INFINITY}) == 0);
}

static void long_list(void)
{
    slot *node = NULL;
    for (int i = 0; i < 2000000; i++) {
        slot *before = new_slots(1);
        before[0] = (void *)node;
        node = before;
    }
    keep(node);
}

static void tell_of_child(int signal)
{
    (void)signal;
    _exit(STATUS_FAILED);
}

static void tell_of_fork(void)
{
    _exit(STATUS_FAILED);
}

static void watch_for_children(void)
{
    signal(SIGCHLD, tell_of_child);
    pthread_atfork(tell_of_fork, NULL, NULL);
}

const struct scenario endings[] = {
    SCENARIO(exit_with_local),  SCENARIO(exit_on_smallest_stack), SCENARIO(exit_inside_malloc),
    SCENARIO(unwritten_header), SCENARIO(forked_child),           SCENARIO(no_address_space),
    SCENARIO(long_list),        SCENARIO(watch_for_children),     {0},
};
