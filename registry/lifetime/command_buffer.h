/* The launches that a command buffer records, and the updates of their arguments. */
#ifndef CLT_REGISTRY_LIFETIME_COMMAND_BUFFER_H
#define CLT_REGISTRY_LIFETIME_COMMAND_BUFFER_H

#include "registry/store/arguments.h"
#include "registry/store/call.h"

/* After a launch was recorded. `command` is its mutable handle, or NULL. */
void clt_track_recorded_launch(struct clt_call call, const void *commands, const void *kernel,
                               const void *command);

/* `copy` has the launches of `source`, and calls each of `count` old mutable handles by a new one.
 */
void clt_track_remapped(const void *copy, const void *source, size_t count, const void *old_handles,
                        const void *new_handles);

/* The arguments of a recorded launch, for an update. NULL if it is unknown. */
struct clt_arguments *clt_recorded_arguments(const void *commands, const void *command);

/* Some update may pass unseen, so the arguments of no mutable launch are known. */
void clt_track_unseen_updates(void);

/* Checks the arguments of each launch. Returns the error to refuse the call with. */
cl_int clt_track_enqueue_commands(struct clt_call call, const void *commands);

#endif
