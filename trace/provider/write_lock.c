/*
 * Lets one thread write an event at a time. If a thread is preempted in the middle of an event and
 * others go once round that CPU's buffer, LTTng discards theirs, even on a channel that blocks.
 */
#include <pthread.h>

#include "trace/provider/provider.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int cancellation; /* of the thread that holds the lock */

void clt_trace_lock_writes(void)
{
    /* Waiting for room in a buffer is a cancellation point. */
    int state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    pthread_mutex_lock(&lock);
    cancellation = state;
}

void clt_trace_unlock_writes(void)
{
    int state = cancellation;
    pthread_mutex_unlock(&lock);
    pthread_setcancelstate(state, NULL);
}

void clt_trace_write_lock_after_fork(void)
{
    pthread_mutex_init(&lock, NULL);
}
