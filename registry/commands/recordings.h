/* Command buffers: the commands that are recorded in one, and their turns each time it is enqueued.
 */
#ifndef CLT_REGISTRY_COMMANDS_RECORDINGS_H
#define CLT_REGISTRY_COMMANDS_RECORDINGS_H

#include "registry/commands/order.h"

/* After a call that `records` has succeeded. */
void clt_recordings_add(const clt_call_event *call, clt_ref site);

/* The queue that a command buffer was made for, or 0. */
clt_object_id clt_recordings_queue(const void *command_buffer);

/* Before the driver is given it: its commands may write host memory. */
void clt_recordings_yield_sources(const void *command_buffer, clt_ref site);

/* Submits the commands after `start`, which has been submitted, and puts them before `end`. */
void clt_recordings_replay(const void *command_buffer, struct clt_node *start,
                           struct clt_node *end);

/* The `end` of its latest replay, or NULL. */
struct clt_node *clt_recordings_latest(const void *command_buffer);

#endif
