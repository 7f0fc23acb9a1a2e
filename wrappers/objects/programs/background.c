/*
 * Runs builds on threads of the library's. A driver may build inside clBuildProgram even when it is
 * given a callback, as PoCL and rusticl do, so that would still block.
 */
#include "wrappers/objects/programs/background.h"

#include <limits.h>
#include <linux/futex.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utlist.h>

#include "core/alloc.h"
#include "core/fork.h"
#include "wrappers/objects/support/sticky_error.h"

#define ANY_PROGRAM 0

/* glibc's registration of a destructor for this thread. */
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *argument, void *module);
extern CLT_HIDDEN void *__dso_handle;

static struct clt_background_job *jobs; /* under the lock */
static uint32_t changes;                /* a futex that counts the steps of all jobs */

static void in_child(void)
{
    jobs = NULL;
}

CLT_ON_FORK(CLT_FORK_OBJECTS, NULL, in_child)

static void announce_change(void)
{
    clt_add(changes, 1);
    syscall(SYS_futex, &changes, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

/* A job does not wait for itself, so its callback may use its program, or exit. */
static bool is_pending(clt_object_id program, bool with_callback)
{
    bool found = false;
    clt_objects_lock();
    for (const struct clt_background_job *job = jobs; job && !found; job = job->next)
        found = (program == ANY_PROGRAM || job->program == program) &&
                (with_callback || !job->is_built) && !pthread_equal(job->thread, pthread_self());
    clt_objects_unlock();
    return found;
}

static void wait_for(clt_object_id program, bool with_callback)
{
    for (uint32_t seen; seen = clt_load_ordered(changes), is_pending(program, with_callback);)
        syscall(SYS_futex, &changes, FUTEX_WAIT_PRIVATE, seen, NULL, NULL, 0);
}

static void wait_for_all(int status, void *unused)
{
    (void)status;
    (void)unused;
    clt_fork_notice();
    wait_for(ANY_PROGRAM, true);
}

static void end_main_thread(void *unused)
{
    wait_for_all(0, unused);
}

/*
 * A compiler crashes if exit() destroys its statics under it. Those that it makes during a build go
 * before any handler that is registered here, but after the exiting thread's own destructors.
 */
static void hold_back_exit(void)
{
    static bool has_handler, has_destructor;
    if (!clt_exchange(has_handler, true))
        on_exit(wait_for_all, NULL);
    if (gettid() == getpid() && !clt_exchange(has_destructor, true))
        __cxa_thread_atexit_impl(end_main_thread, NULL, &__dso_handle);
}

static void *run(void *data)
{
    struct clt_background_job *job = data;
    clt_objects_lock();
    job->thread = pthread_self();
    clt_objects_unlock();
    job->build(job);

    clt_objects_lock();
    job->is_built = true;
    clt_objects_unlock();
    announce_change();
    job->end(job);

    clt_objects_lock();
    LL_DELETE(jobs, job);
    clt_objects_unlock();
    clt_free(job);
    announce_change();
    return NULL;
}

/* The thread inherits the shield, and so takes none of the program's signals. */
static bool start_thread(struct clt_background_job *job)
{
    struct clt_shield shield;
    pthread_t thread;
    clt_shield_raise(&shield);
    bool has_started = pthread_create(&thread, NULL, run, job) == 0;
    clt_shield_lower(&shield);
    if (has_started)
        pthread_detach(thread);
    return has_started;
}

void clt_background_start(struct clt_background_job *job, bool may_use_thread)
{
    hold_back_exit();
    clt_objects_lock();
    LL_PREPEND(jobs, job);
    clt_objects_unlock();
    if (!may_use_thread || !start_thread(job))
        run(job);
}

cl_int clt_program_settle(clt_program program, enum clt_function function)
{
    CLT_TRY(CLT_USE(program, function));
    wait_for(program.generation, false);
    return CL_SUCCESS;
}

cl_int clt_program_use(clt_program program, enum clt_function function)
{
    CLT_TRY(clt_program_settle(program, function));
    return clt_sticky_error_check(program.generation);
}

cl_int clt_program_wait(clt_program program)
{
    CLT_TRY(CLT_USE(program, CLT_FN_clBuildProgram));
    wait_for(program.generation, true);
    /* The callback may have released it. */
    return clt_program_use(program, CLT_FN_clBuildProgram);
}
