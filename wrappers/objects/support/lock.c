/* The object API's one lock. */
#include "wrappers/objects/support/lock.h"

#include "core/fork.h"

struct clt_spinlock clt_objects_spinlock;

static void after_fork(void)
{
    clt_objects_spinlock = (struct clt_spinlock){0};
}

static void hold(bool is_held)
{
    if (is_held)
        clt_objects_lock();
    else
        clt_objects_unlock();
}

CLT_ON_FORK(CLT_FORK_OBJECTS, hold, after_fork)
