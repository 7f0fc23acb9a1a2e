/* Gives the object API's references back to the driver, children first. */
#ifndef CLT_OBJECTS_LIFETIME_CASCADE_H
#define CLT_OBJECTS_LIFETIME_CASCADE_H

#include "wrappers/objects/support/object.h"

/* The clRelease* call of a class. `context` is needed for SVM alone. It sets no error. */
cl_int clt_raw_release(clt_kind kind, void *id, cl_context context);

/* For a release that the driver has failed with `status`: tries once more, and then fails. */
CLT_COLD cl_int clt_release_again(clt_object object, cl_int status);

/* Gives back one reference to a held object, after a cascade unless the API has more. */
cl_int clt_cascade_release(uint64_t generation);

cl_int clt_cascade_release_children(uint64_t generation);

#endif
