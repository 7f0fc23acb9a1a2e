/* Views: values that stand for a buffer or image with other host memory, and hold no reference. */
#ifndef CLT_OBJECTS_SUPPORT_VIEW_H
#define CLT_OBJECTS_SUPPORT_VIEW_H

#include "wrappers/objects/support/object_state.h"

/* The id of a new view of the live object `shown`, or 0 without memory. */
clt_object_id clt_view_add(clt_object_id shown, void *host);

/*
 * Turns a view into the object that it shows, if that is still known, and stores its host memory
 * unless `host` is NULL. False if the view has ended.
 */
bool clt_view_open(clt_object *view, void **host);

/* Does nothing if it has ended. */
void clt_view_end(clt_object_id object_id);

#endif
