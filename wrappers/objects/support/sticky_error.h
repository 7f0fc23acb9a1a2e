/* The failures that live queues, kernels and memory carry. All generations are of live objects. */
#ifndef CLT_OBJECTS_SUPPORT_STICKY_ERROR_H
#define CLT_OBJECTS_SUPPORT_STICKY_ERROR_H

#include "wrappers/objects/support/object_state.h"

extern CLT_HIDDEN size_t clt_carrier_count;

/* While no object of the process carries a failure, this is all that a command pays. */
static CLT_ALWAYS_INLINE bool clt_sticky_error_any(void)
{
    return clt_unlikely(clt_load(clt_carrier_count));
}

CLT_COLD cl_int clt_sticky_error_raise(uint64_t generation);

/* Fails with what the object carries, if anything. */
static CLT_ALWAYS_INLINE cl_int clt_sticky_error_check(uint64_t generation)
{
    return clt_sticky_error_any() ? clt_sticky_error_raise(generation) : CL_SUCCESS;
}

/* Lets a queue or kernel, unless it is a failed one, be marked even once memory has run out. */
cl_int clt_sticky_error_prepare(clt_object object, enum clt_function function);

/* Wraps a queue or kernel, and prepares it. */
clt_object clt_sticky_error_wrap(clt_kind kind, void *id);

/* Gives the last error to an object, unless it has one. Clearing `culprit`, a queue, clears it. */
void clt_sticky_error_mark(uint64_t generation, uint64_t culprit);

/* The same for a kernel whose argument could not be set. */
void clt_sticky_error_mark_argument(uint64_t kernel, size_t index);

/* Tells a kernel that an argument has been set. It forgets its failure when none is left unset. */
void clt_sticky_error_clear_argument(uint64_t kernel, size_t index);

void clt_sticky_error_clear(uint64_t generation);

/* With the lock held. */
void clt_sticky_error_forget(struct clt_object_state *side);

#endif
