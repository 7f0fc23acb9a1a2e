/*
 * Sticky errors: a failure stays with a queue, a kernel or memory, and fails each later command on
 * it until it is cleared. All ids are of live objects.
 */
#ifndef CLT_OBJECTS_SUPPORT_STICKY_ERROR_H
#define CLT_OBJECTS_SUPPORT_STICKY_ERROR_H

#include "wrappers/objects/support/object_state.h"

extern CLT_HIDDEN size_t clt_sticky_error_count;

/* While no object of the process has a sticky error, this is all that a command pays. */
static CLT_ALWAYS_INLINE bool clt_sticky_error_any(void)
{
    return clt_unlikely(clt_load(clt_sticky_error_count));
}

CLT_COLD cl_int clt_sticky_error_raise(clt_object_id object_id);

/* Fails with the object's sticky error, if it has one. */
static CLT_ALWAYS_INLINE cl_int clt_sticky_error_check(clt_object_id object_id)
{
    return clt_sticky_error_any() ? clt_sticky_error_raise(object_id) : CL_SUCCESS;
}

/* Lets a queue or kernel, unless it is a failed one, be marked even once memory has run out. */
cl_int clt_sticky_error_prepare(clt_object object, enum clt_function function);

/* Wraps a queue or kernel, and prepares it. */
clt_object clt_sticky_error_wrap(clt_kind kind, void *handle);

/* Gives the last error to an object, unless it has one. Clearing `culprit`, a queue, clears it. */
void clt_sticky_error_mark(clt_object_id object_id, clt_object_id culprit);

/* The same for a kernel whose argument could not be set. */
void clt_sticky_error_mark_argument(clt_object_id kernel, size_t index);

/* Tells a kernel that an argument has been set. It forgets its failure when none is left unset. */
void clt_sticky_error_clear_argument(clt_object_id kernel, size_t index);

void clt_sticky_error_clear(clt_object_id object_id);

#endif
