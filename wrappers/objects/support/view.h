/* Views: values that stand for a buffer or image with other host memory, and hold no reference. */
#ifndef CLT_OBJECTS_SUPPORT_VIEW_H
#define CLT_OBJECTS_SUPPORT_VIEW_H

#include "wrappers/objects/support/object_state.h"

/* A view of `memory`, which may itself be one. `call` is named if that fails. */
clt_object clt_view_create(clt_object memory, void *host, const char *call);

/*
 * Turns a view into the object that it shows, if that is still known, and stores its host memory
 * unless `host` is NULL. False if the view has ended.
 */
bool clt_view_open(clt_object *view, void **host);

/* Does nothing if it has ended. */
void clt_view_end(uint64_t generation);

/* With the lock held. */
void clt_view_end_all(struct clt_object_state *side);

#endif
