/* A recorded process, whose events threads of the recorder write out. */
#ifndef CLT_TRACE_RECORD_PROCESS_H
#define CLT_TRACE_RECORD_PROCESS_H

#include <stdbool.h>

/* Takes over the connection on which a process sends its buffer. NULL, with a message, leaves it
 * open. */
struct clt_recorded *clt_recorded_start(int connection);

/*
 * Call every CLT_BEAT_MILLISECONDS: tells the process that the recorder lives, and looks whether
 * the process does. It waits for no disk. False once there is nothing left to do but finish.
 */
bool clt_recorded_visit(struct clt_recorded *process);

/* Has it write what it has, and take no more. */
void clt_recorded_stop(struct clt_recorded *process);

/* Waits for its thread, and frees it. False, with a message, if events were lost. */
bool clt_recorded_finish(struct clt_recorded *process);

#endif
