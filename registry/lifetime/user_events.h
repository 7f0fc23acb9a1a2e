/* The end of an unset user event, and the doubt that user events cast on commands. */
#ifndef CLT_REGISTRY_LIFETIME_USER_EVENTS_H
#define CLT_REGISTRY_LIFETIME_USER_EVENTS_H

#include "registry/store/call.h"
#include "registry/store/gate.h"

/* A command that makes or ends the object `id` is being enqueued. */
void clt_doubt_command(clt_object_id id);

/*
 * Before the last release of an unset user event: checks it, and leaves the event like any other.
 * False if the release must be refused.
 */
bool clt_user_event_let_go(struct clt_call call, clt_ref event);

#endif
