/* Marks objects with failures, and clears them. */
#include "wrappers/objects/support/sticky_error.h"

#include <utlist.h>

#include "wrappers/objects/support/object.h"

/* The arguments from this one on share a bit, which only setting all of them clears. */
#define SHARED_ARGUMENT 63

/* Written under the lock. */
size_t clt_carrier_count;
static struct clt_object_state *carriers;

/* Sub-buffers, and images made from buffers, share their parent's bytes and so its failure. */
static uint64_t carrier_of(uint64_t generation)
{
    uint64_t buffer = clt_ancestor_at(generation, CLT_BUFFER);
    return buffer ? buffer : generation;
}

cl_int clt_sticky_error_raise(uint64_t generation)
{
    struct clt_object_state *side = clt_object_state_peek(carrier_of(generation));
    if (!side || !clt_load(side->failure))
        return CL_SUCCESS;
    clt_objects_lock();
    struct clt_failure *failure = side->failure ? clt_failure_share(side->failure) : NULL;
    clt_objects_unlock();
    return clt_failure_restore(failure);
}

static void mark(uint64_t generation, uint64_t culprit, uint64_t unset)
{
    struct clt_object_state *side = clt_object_state_of(carrier_of(generation));
    if (!side)
        return;
    struct clt_failure *failure = clt_failure_save();
    clt_objects_lock();
    side->unset |= unset;
    if (!side->failure) {
        clt_store(side->failure, clt_failure_share(failure));
        side->culprit = culprit;
        DL_APPEND2(carriers, side, prev_carrier, next_carrier);
        clt_add(clt_carrier_count, 1);
    }
    clt_objects_unlock();
    clt_failure_drop(failure);
}

void clt_sticky_error_mark(uint64_t generation, uint64_t culprit)
{
    mark(generation, culprit, 0);
}

static uint64_t bit_of(size_t argument)
{
    return UINT64_C(1) << (argument < SHARED_ARGUMENT ? argument : SHARED_ARGUMENT);
}

void clt_sticky_error_mark_argument(uint64_t kernel, size_t index)
{
    mark(kernel, 0, bit_of(index));
}

static void clear(uint64_t generation, uint64_t arguments)
{
    struct clt_object_state *side = clt_object_state_peek(carrier_of(generation));
    if (!side || !clt_load(side->failure))
        return;
    clt_objects_lock();
    side->unset &= ~arguments;
    if (!side->unset)
        clt_sticky_error_forget(side);
    clt_objects_unlock();
}

void clt_sticky_error_clear_argument(uint64_t kernel, size_t index)
{
    if (index < SHARED_ARGUMENT)
        clear(kernel, bit_of(index));
}

void clt_sticky_error_clear(uint64_t generation)
{
    clear(generation, UINT64_MAX);
}

void clt_sticky_error_forget(struct clt_object_state *side)
{
    if (!side->failure)
        return;
    clt_failure_drop(clt_exchange(side->failure, NULL));
    side->unset = 0;
    DL_DELETE2(carriers, side, prev_carrier, next_carrier);
    clt_sub(clt_carrier_count, 1);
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
    for (struct clt_object_state *side = carriers, *next; side; side = next) {
        next = side->next_carrier;
        if (side->culprit == object.generation)
            clt_sticky_error_forget(side);
    }
    clt_objects_unlock();
    return CL_SUCCESS;
}

cl_int clt_sticky_error_prepare(clt_object object, enum clt_function function)
{
    return !object.id || clt_object_state_of(object.generation) ? CL_SUCCESS
                                                                : clt_fail_for_memory(function);
}

clt_object clt_sticky_error_wrap(clt_kind kind, void *id)
{
    clt_object object = clt_wrap(kind, id);
    return clt_sticky_error_prepare(object, clt_class_of(kind)->info) ? clt_failed() : object;
}
