/* The doubt that user events cast on commands. */
#ifndef CLT_REGISTRY_LIFETIME_USER_EVENTS_H
#define CLT_REGISTRY_LIFETIME_USER_EVENTS_H

#include "registry/store/state.h"

/* A command that makes or ends the object `id` is being enqueued. */
void clt_doubt_command(clt_object_id id);

#endif
