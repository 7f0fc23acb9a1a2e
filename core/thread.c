/* The pool of per-thread states. */
#include "core/thread.h"
#include "core/lock.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/alloc.h"
#include "core/fork.h"

__thread struct clt_thread *clt_thread_current;

static pthread_once_t prepared = PTHREAD_ONCE_INIT;
static pthread_key_t exit_key;
static bool has_exit_key;
static struct clt_mutex lock;
static struct clt_thread *all;
static struct clt_thread *idle;

static void make_idle(struct clt_thread *thread)
{
    /* A thread can end inside an observer or a call, by pthread_exit or cancellation. */
    clt_store_release(thread->running, NULL);
    clt_store_release(thread->dispatching, 0);
    if (thread->inside)
        clt_store(*thread->inside, 0);
    thread->telling_rewrites = false;
    thread->deferred = NULL;
    thread->disabled = 0;
    thread->has_failed = false;
    thread->next_idle = idle;
    idle = thread;
}

/* A later key destructor that calls OpenCL attaches again, and then this runs again too. */
static void detach(void *thread)
{
    clt_thread_current = NULL;
    clt_mutex_lock(&lock);
    make_idle(thread);
    clt_mutex_unlock(&lock);
}

static void after_fork(void)
{
    lock = (struct clt_mutex){0};
    idle = NULL;
    /* If this is not the thread that forked, that one's state cannot be told from the rest. */
    pid_t id = (pid_t)syscall(SYS_gettid);
    for (struct clt_thread *thread = all; thread; thread = thread->next) {
        thread->stacks = NULL;
        thread->registry = NULL;
        thread->inside = NULL;
        if (thread == clt_thread_current)
            thread->id = (uint32_t)id;
        else if (id == getpid())
            make_idle(thread);
    }
}

CLT_ON_FORK(CLT_FORK_THREADS, NULL, after_fork)

static void prepare(void)
{
    has_exit_key = pthread_key_create(&exit_key, detach) == 0;
}

static struct clt_thread *take_state(void)
{
    struct clt_thread *thread = idle;
    if (thread) {
        idle = thread->next_idle;
        return thread;
    }
    thread = clt_alloc_aligned(_Alignof(struct clt_thread), sizeof *thread);
    if (thread) {
        thread->number = all ? all->number + 1 : 0;
        thread->next = all;
        clt_store_release(all, thread);
    }
    return thread;
}

struct clt_thread *clt_thread_attach(void)
{
    clt_fork_notice();
    pthread_once(&prepared, prepare);
    clt_mutex_lock(&lock);
    struct clt_thread *thread = take_state();
    clt_mutex_unlock(&lock);
    if (!thread)
        return NULL;
    thread->id = (uint32_t)syscall(SYS_gettid);
    if (has_exit_key)
        pthread_setspecific(exit_key, thread);
    return clt_thread_current = thread;
}

struct clt_thread *clt_thread_first(void)
{
    return clt_load_acquire(all);
}
