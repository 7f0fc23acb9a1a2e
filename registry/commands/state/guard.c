/* A spinlock, since a launch cannot afford to block signals, and a mark for being inside it. */
#include "registry/commands/state/guard.h"

#include "core/fork.h"
#include "core/ledger/ledger.h"
#include "core/lock.h"
#include "model/findings.h"

static struct clt_spinlock lock;
static bool is_inside, has_stopped;

static void after_fork(void)
{
    lock = (struct clt_spinlock){0};
    is_inside = has_stopped = false;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_guard_stop(unsigned gap)
{
    clt_store(has_stopped, true);
    clt_ledger_note_gap(gap);
}

bool clt_guard_enter(void)
{
    if (clt_unlikely(clt_load(has_stopped)))
        return false;
    clt_spin_lock(&lock);
    if (clt_unlikely(clt_load(is_inside)))
        clt_guard_stop(CLT_GAP_COMMANDS);
    if (clt_unlikely(clt_load(has_stopped))) {
        clt_spin_unlock(&lock);
        return false;
    }
    clt_store(is_inside, true);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return true;
}

bool clt_guard_leave(void)
{
    clt_store_release(is_inside, false);
    clt_spin_unlock(&lock);
    return !clt_load(has_stopped);
}

void *clt_guard_alloc(size_t size)
{
    void *memory = clt_alloc(size);
    if (!memory)
        clt_guard_stop(CLT_GAP_MEMORY);
    return memory;
}
