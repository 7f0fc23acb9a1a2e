/* What a removal waits for, and what it must not wait for. A wrong wait shows as a hang. */
#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/observers/chains.h"

static struct clt_chain chains[2];
static sem_t entered, may_leave;
static bool has_left;

static void prepare(void)
{
    sem_init(&entered, 0, 0);
    sem_init(&may_leave, 0, 0);
    alarm(60);
}

TestSuite(removal, .init = prepare);

static void *dispatch_once(void *chain)
{
    dispatch(chain);
    return NULL;
}

static pthread_t enter_on_a_thread(struct clt_chain *chain)
{
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, NULL, dispatch_once, chain), 0);
    sem_wait(&entered);
    return thread;
}

static void dawdle(const void *event, void *user)
{
    (void)event;
    (void)user;
    sem_post(&entered);
    usleep(50000);
    has_left = true;
}

static void block(const void *event, void *user)
{
    (void)event;
    (void)user;
    sem_post(&entered);
    sem_wait(&may_leave);
}

Test(removal, waits_for_the_observer_to_return)
{
    struct clt_link *link = add_to(chains, 1, dawdle, NULL);
    pthread_t thread = enter_on_a_thread(chains);
    clt_chain_remove(link);
    cr_assert(has_left);
    pthread_join(thread, NULL);
}

Test(removal, does_not_wait_for_another_observer_of_the_same_event)
{
    unsigned long calls = 0;
    add_to(chains, 1, block, NULL);
    struct clt_link *link = add_to(chains, 1, count_call, &calls);
    pthread_t thread = enter_on_a_thread(chains);
    clt_chain_remove(link);
    sem_post(&may_leave);
    pthread_join(thread, NULL);
    cr_assert_eq(calls, 0);
}

static pthread_barrier_t both_inside;

static void remove_the_other(const void *event, void *other)
{
    (void)event;
    sem_post(&entered);
    pthread_barrier_wait(&both_inside);
    clt_chain_remove(*(struct clt_link **)other);
    pthread_barrier_wait(&both_inside);
}

Test(removal, lets_two_running_observers_remove_each_other)
{
    pthread_barrier_init(&both_inside, NULL, 2);
    struct clt_link *links[2];
    links[0] = add_to(&chains[0], 1, remove_the_other, &links[1]);
    links[1] = add_to(&chains[1], 1, remove_the_other, &links[0]);
    pthread_t threads[] = {enter_on_a_thread(&chains[0]), enter_on_a_thread(&chains[1])};
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    cr_assert_not(clt_chain_is_observed(&chains[0]) || clt_chain_is_observed(&chains[1]));
}

static void end_thread(const void *event, void *user)
{
    (void)event;
    (void)user;
    sem_post(&entered);
    pthread_exit(NULL);
}

Test(removal, does_not_wait_for_a_thread_that_ended_inside_the_observer)
{
    struct clt_link *link = add_to(chains, 1, end_thread, NULL);
    pthread_join(enter_on_a_thread(chains), NULL);
    cr_assert(clt_chain_remove(link));
}

Test(removal, does_not_wait_in_a_forked_child_for_the_parents_threads)
{
    struct clt_link *link = add_to(chains, 1, block, NULL);
    pthread_t thread = enter_on_a_thread(chains);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(clt_chain_remove(link) ? 0 : 1);
    }
    int status;
    waitpid(child, &status, 0);
    sem_post(&may_leave);
    pthread_join(thread, NULL);
    cr_assert_eq(status, 0);
}
