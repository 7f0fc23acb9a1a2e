/* Gives the object API's references back to the driver, children first. */
#ifndef CLT_OBJECTS_LIFETIME_CASCADE_H
#define CLT_OBJECTS_LIFETIME_CASCADE_H

#include "wrappers/objects/support/object.h"

/* Gives back one reference to a held object, after a cascade unless the API has more. */
cl_int clt_cascade_release(clt_object_id object_id);

cl_int clt_cascade_release_children(clt_object_id object_id);

#endif
