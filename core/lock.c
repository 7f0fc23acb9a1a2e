/* The two kinds of lock. */
#include "core/lock.h"

#include <sched.h>

#include "core/clock.h"

/* Pauses are counted, and not timed, since the whole process may be stopped and continued. */
#define SPINS 64
#define YIELDS (SPINS + 64)
#define SLEEPS (YIELDS + 10000)
#define SLEEP_NANOSECONDS 150000

/* A spinlock's word is its holder, or 0, above a count of the times that it has been taken. */
#define HOLDER_SHIFT 16
#define TURNS ((UINT64_C(1) << HOLDER_SHIFT) - 1)

/* A program's ThreadSanitizer sees our calls to memset and the like, but not our atomics. */
void __tsan_acquire(void *address) __attribute__((weak));
void __tsan_release(void *address) __attribute__((weak));

void clt_shield_raise(struct clt_shield *shield)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t signals;
    sigfillset(&signals);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&signals, faults[i]);
    pthread_sigmask(SIG_BLOCK, &signals, &shield->signals);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &shield->cancellation);
}

void clt_shield_lower(const struct clt_shield *shield)
{
    pthread_setcancelstate(shield->cancellation, NULL);
    pthread_sigmask(SIG_SETMASK, &shield->signals, NULL);
}

void clt_mutex_lock(struct clt_mutex *mutex)
{
    struct clt_shield shield;
    clt_shield_raise(&shield);
    pthread_mutex_lock(&mutex->mutex);
    mutex->shield = shield;
}

void clt_mutex_unlock(struct clt_mutex *mutex)
{
    struct clt_shield shield = mutex->shield;
    pthread_mutex_unlock(&mutex->mutex);
    clt_shield_lower(&shield);
}

bool clt_back_off(unsigned *tries)
{
    *tries += *tries < SLEEPS;
    if (*tries > YIELDS)
        clt_sleep_nanoseconds(SLEEP_NANOSECONDS);
    else if (*tries > SPINS)
        sched_yield();
    return *tries < SLEEPS;
}

static uint64_t this_thread(void)
{
    return (uint64_t)pthread_self() << HOLDER_SHIFT;
}

/* Returns the word once the lock is free, or its holder is not going to free it. */
static CLT_COLD uint64_t await_turn(const struct clt_spinlock *lock, uint64_t word)
{
    for (unsigned tries = 0; word > TURNS && (word & ~TURNS) != this_thread();) {
        bool is_patient = clt_back_off(&tries);
        uint64_t now = clt_load(lock->word);
        if (now == word && !is_patient)
            break;
        if (now != word && tries > YIELDS)
            tries = YIELDS;
        word = now;
    }
    return word;
}

void clt_spin_lock(struct clt_spinlock *lock)
{
    uint64_t word = clt_load(lock->word);
    do {
        if (clt_unlikely(word > TURNS))
            word = await_turn(lock, word);
    } while (!clt_cas(lock->word, &word, this_thread() | ((word + 1) & TURNS)));
    if (clt_unlikely(__tsan_acquire))
        __tsan_acquire(lock);
}

void clt_spin_unlock(struct clt_spinlock *lock)
{
    if (clt_unlikely(__tsan_release))
        __tsan_release(lock);
    clt_store_release(lock->word, clt_load(lock->word) & TURNS);
}
