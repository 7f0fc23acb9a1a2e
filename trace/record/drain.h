/* Moves a buffer's events into parts. */
#ifndef CLT_TRACE_RECORD_DRAIN_H
#define CLT_TRACE_RECORD_DRAIN_H

#include <pthread.h>

#include "trace/buffer.h"

/* Starts a thread that the recording of process `pid` needs. False with a message. */
bool clt_thread_for(pid_t pid, pthread_t *thread, void *(*run)(void *), void *user);

/*
 * Writes until `*must_stop` is set, which a failure does too, and then what there is by that time.
 * Ring the bell after setting it. False, with a message, if not all was written.
 */
bool clt_drain(struct clt_buffer *buffer, pid_t pid, bool *must_stop);

#endif
