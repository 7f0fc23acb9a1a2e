/*
 * Locks that survive a signal handler which calls exit(). Its exit handlers may call OpenCL on the
 * interrupted thread, or wait for another thread that does, and the interrupted code never resumes.
 *
 * Both kinds are free when zeroed, which is also how a forked child resets one.
 */
#ifndef CLT_CORE_LOCK_H
#define CLT_CORE_LOCK_H

#include <pthread.h>
#include <signal.h>
#include <stdint.h>

#include "core/atomic.h"

/* Keeps asynchronous signals and cancellation from this thread, for two system calls. It nests. */
struct clt_shield {
    sigset_t signals;
    int cancellation;
};

void clt_shield_raise(struct clt_shield *shield);
void clt_shield_lower(const struct clt_shield *shield);

/* For what is rare, takes long, or cannot be left half done. It is held behind a shield. */
struct clt_mutex {
    pthread_mutex_t mutex;
    struct clt_shield shield; /* its holder's */
};

void clt_mutex_lock(struct clt_mutex *mutex);
void clt_mutex_unlock(struct clt_mutex *mutex);

/*
 * For a few stores on a hot path, which are safe to go on from wherever they stopped. It makes no
 * system call. Instead it is taken from a holder that has been interrupted.
 */
struct clt_spinlock {
    uint64_t word;
};

void clt_spin_lock(struct clt_spinlock *lock);
void clt_spin_unlock(struct clt_spinlock *lock);

/*
 * Pauses in a wait for another thread's few stores. `*tries` starts at 0. False once it has waited
 * for so long, about two seconds, that the other thread must have been interrupted.
 */
bool clt_back_off(unsigned *tries);

#endif
