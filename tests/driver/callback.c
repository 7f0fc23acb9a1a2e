/* Runs the program's callbacks: at once, on the driver's thread, or when a test lets them go. */
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <utlist.h>

#include "tests/driver/driver.h"

static struct callback *held;
static struct callback *queued;
static atomic_uint unfinished;
static sem_t queued_count;
static pthread_t worker;
static bool worker_started;

static bool run_first(struct callback **list)
{
    driver_lock();
    struct callback *callback = *list;
    if (callback)
        *list = callback->next;
    driver_unlock();
    if (!callback)
        return false;
    callback->run(callback);
    free(callback);
    return true;
}

static void *work(void *unused)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    for (;;)
        if (sem_wait(&queued_count) == 0 && run_first(&queued))
            unfinished--;
    return NULL;
}

static void queue_for_worker(struct callback *callback)
{
    if (!worker_started) {
        sem_init(&queued_count, 0, 0);
        if (pthread_create(&worker, NULL, work, NULL) != 0)
            abort();
        pthread_detach(worker);
        worker_started = true;
    }
    unfinished++;
    LL_APPEND(queued, callback);
    sem_post(&queued_count);
}

void callback_post(struct callback *callback)
{
    enum test_callbacks where = settings.callbacks;
    if (where == TEST_CALLBACKS_INLINE) {
        callback->run(callback);
        free(callback);
        return;
    }
    driver_lock();
    if (where == TEST_CALLBACKS_THREAD)
        queue_for_worker(callback);
    else
        LL_APPEND(held, callback);
    driver_unlock();
}

void callback_drain(bool held_too)
{
    while (held_too && run_first(&held))
        continue;
    if (unfinished == 0)
        return;
    driver_lock();
    bool on_worker = pthread_equal(pthread_self(), worker);
    driver_unlock();
    while (!on_worker && unfinished > 0)
        sched_yield();
}

void callback_forget_thread(void)
{
    worker_started = false;
    queued = NULL;
    unfinished = 0;
}

static void run_destructor(struct callback *callback)
{
    ((void (*)(void *, void *))callback->function)(callback->object, callback->user);
}

cl_int callback_add_destructor(void *handle, void (*function)(void), void *user)
{
    if (!function)
        return CL_INVALID_VALUE;
    struct callback *destructor = allocate(sizeof *destructor);
    *destructor = (struct callback){
        .run = run_destructor, .function = function, .user = user, .object = handle};
    driver_lock();
    LL_PREPEND(object_of(handle)->destructors, destructor);
    driver_unlock();
    return CL_SUCCESS;
}

cl_int driver_clSetMemObjectDestructorCallback(cl_mem memory, void (*notify)(cl_mem, void *),
                                               void *user)
{
    return callback_add_destructor(memory, (void (*)(void))notify, user);
}

cl_int driver_clSetContextDestructorCallback(cl_context context, void (*notify)(cl_context, void *),
                                             void *user)
{
    return callback_add_destructor(context, (void (*)(void))notify, user);
}

cl_int driver_clSetProgramReleaseCallback(cl_program program, void (*notify)(cl_program, void *),
                                          void *user)
{
    return callback_add_destructor(program, (void (*)(void))notify, user);
}
