/* A debugger sees a signal even while it is ignored, and an ignored one cannot end the process. */
#include "core/trap.h"

#include <signal.h>

#include "core/fork.h"
#include "core/lock.h"

static struct clt_mutex lock;

static void after_fork(void)
{
    lock = (struct clt_mutex){0};
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_trap(void)
{
    /* Unlocking also puts this thread's signal mask back. */
    clt_mutex_lock(&lock);
    struct sigaction programs;
    sigaction(SIGTRAP, NULL, &programs);
    bool is_fatal = programs.sa_handler == SIG_DFL;
    if (is_fatal) {
        sigset_t trap;
        sigemptyset(&trap);
        sigaddset(&trap, SIGTRAP);
        signal(SIGTRAP, SIG_IGN);
        pthread_sigmask(SIG_UNBLOCK, &trap, NULL);
        raise(SIGTRAP);
        sigaction(SIGTRAP, &programs, NULL);
    }
    clt_mutex_unlock(&lock);
    if (!is_fatal)
        raise(SIGTRAP);
}
