/* Gives objects their sticky errors, and clears them. */
#include "wrappers/objects/support/sticky_error.h"

#include <utlist.h>

#include "wrappers/objects/support/object.h"

/* The arguments from this one on share a bit, which only setting all of them clears. */
#define SHARED_ARGUMENT 63

/* Written under the lock. */
size_t clt_sticky_error_count;
static struct clt_object_state *marked;

/* Sub-buffers, and images made from buffers, share their parent's bytes and so its error. */
static clt_object_id owner_of(clt_object_id object_id)
{
    clt_object_id buffer = clt_ancestor_at(object_id, CLT_BUFFER);
    return buffer ? buffer : object_id;
}

cl_int clt_sticky_error_raise(clt_object_id object_id)
{
    struct clt_object_state *state = clt_object_state_peek(owner_of(object_id));
    if (!state || !clt_load(state->failure))
        return CL_SUCCESS;
    clt_objects_lock();
    struct clt_failure *failure = state->failure ? clt_failure_share(state->failure) : NULL;
    clt_objects_unlock();
    return clt_failure_restore(failure);
}

/* With the lock held. */
static void forget(struct clt_object_state *state)
{
    if (!state->failure)
        return;
    clt_failure_drop(clt_exchange(state->failure, NULL));
    state->unset = 0;
    DL_DELETE2(marked, state, prev_marked, next_marked);
    clt_sub(clt_sticky_error_count, 1);
}

static void mark(clt_object_id object_id, clt_object_id culprit, uint64_t unset)
{
    struct clt_object_state *state = clt_object_state_of(owner_of(object_id));
    if (!state)
        return;
    struct clt_failure *failure = clt_failure_save();
    clt_objects_lock();
    state->unset |= unset;
    if (!state->failure) {
        clt_store(state->failure, clt_failure_share(failure));
        state->forget_failure = forget;
        state->culprit = culprit;
        DL_APPEND2(marked, state, prev_marked, next_marked);
        clt_add(clt_sticky_error_count, 1);
    }
    clt_objects_unlock();
    clt_failure_drop(failure);
}

void clt_sticky_error_mark(clt_object_id object_id, clt_object_id culprit)
{
    mark(object_id, culprit, 0);
}

static uint64_t bit_of(size_t argument)
{
    return UINT64_C(1) << (argument < SHARED_ARGUMENT ? argument : SHARED_ARGUMENT);
}

void clt_sticky_error_mark_argument(clt_object_id kernel, size_t index)
{
    mark(kernel, 0, bit_of(index));
}

static void clear(clt_object_id object_id, uint64_t arguments)
{
    struct clt_object_state *state = clt_object_state_peek(owner_of(object_id));
    if (!state || !clt_load(state->failure))
        return;
    clt_objects_lock();
    state->unset &= ~arguments;
    if (!state->unset)
        forget(state);
    clt_objects_unlock();
}

void clt_sticky_error_clear_argument(clt_object_id kernel, size_t index)
{
    if (index < SHARED_ARGUMENT)
        clear(kernel, bit_of(index));
}

void clt_sticky_error_clear(clt_object_id object_id)
{
    clear(object_id, UINT64_MAX);
}

cl_int clt_object_status(clt_object object)
{
    CLT_TRY(clt_object_open(&object, clt_class_of(object.kind)->info, CLT_INTENT_ASK));
    return clt_sticky_error_check(object.generation);
}

cl_int clt_object_clear_error(clt_object object)
{
    CLT_TRY(clt_object_open(&object, clt_class_of(object.kind)->info, CLT_INTENT_USE));
    clt_sticky_error_clear(object.generation);
    clt_objects_lock();
    for (struct clt_object_state *state = marked, *next; state; state = next) {
        next = state->next_marked;
        if (state->culprit == object.generation)
            forget(state);
    }
    clt_objects_unlock();
    return CL_SUCCESS;
}

cl_int clt_sticky_error_prepare(clt_object object, enum clt_function function)
{
    return !object.id || clt_object_state_of(object.generation) ? CL_SUCCESS
                                                                : clt_fail_for_memory(function);
}

clt_object clt_sticky_error_wrap(clt_kind kind, void *handle)
{
    clt_object object = clt_wrap(kind, handle);
    return clt_sticky_error_prepare(object, clt_class_of(kind)->info) ? clt_failed() : object;
}
