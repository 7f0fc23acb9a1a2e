/* Objects and their lifetimes. Their memory is never freed, so a stale handle is safe to look at.
 */
#include <utlist.h>

#include "tests/driver/driver.h"

#define FIRST_CHUNK_OBJECTS ((size_t)256)

atomic_ulong live_objects[CLT_KIND_COUNT];

/* Each chunk is twice as large as the one before it. */
static struct object *_Atomic chunks[32];
static unsigned chunk_count;
static size_t unused_in_chunk;
static struct object *free_objects;

static struct object *take_unused(void)
{
    if (unused_in_chunk == 0) {
        unused_in_chunk = FIRST_CHUNK_OBJECTS << chunk_count;
        chunks[chunk_count++] = allocate(unused_in_chunk * sizeof(struct object));
    }
    struct object *object = &chunks[chunk_count - 1][--unused_in_chunk];
    object->dispatch = driver_dispatch;
    return object;
}

void *object_create(clt_kind kind, void *parent)
{
    driver_lock();
    struct object *object = settings.reuse ? free_objects : NULL;
    if (object)
        free_objects = object->next_free;
    else
        object = take_unused();
    driver_unlock();

    size_t kept = offsetof(struct object, kind);
    memset((char *)object + kept, 0, sizeof *object - kept);
    object->kind = kind;
    object->parent = parent;
    if (parent)
        object_keep(parent);
    object->held = 1;
    object->references = 1;
    object->bit = CLT_KIND_BIT(kind);
    atomic_fetch_add_explicit(&live_objects[kind], 1, memory_order_relaxed);
    return object;
}

void object_set_members(struct object *object, const void *handles, unsigned count)
{
    object->members = duplicate(handles, count * sizeof(void *));
    object->member_count = count;
    for (unsigned i = 0; i < count; i++)
        object_keep(object->members[i]);
}

bool object_is(const void *handle, clt_kinds kinds)
{
    for (unsigned i = 0; i < COUNT_OF(chunks) && chunks[i]; i++) {
        uintptr_t offset = (uintptr_t)handle - (uintptr_t)chunks[i];
        if (offset < (FIRST_CHUNK_OBJECTS << i) * sizeof(struct object))
            return offset % sizeof(struct object) == 0 && (object_of(handle)->bit & kinds);
    }
    return false;
}

cl_int object_check(const void *handle, clt_kinds kinds, cl_int error)
{
    if (object_is(handle, kinds))
        return CL_SUCCESS;
    return handle ? call_stale(error) : error;
}

cl_int object_check_list(const void *handles, size_t count, clt_kinds kinds, cl_int error)
{
    const void *const *list = handles;
    if (count > 0 && !list)
        return error == CL_INVALID_EVENT_WAIT_LIST ? error : CL_INVALID_VALUE;
    for (size_t i = 0; i < count; i++)
        if (object_check(list[i], kinds, error) != CL_SUCCESS)
            return error;
    return CL_SUCCESS;
}

static bool is_root(const struct object *object)
{
    return object->kind == CLT_PLATFORM || object->kind == CLT_DEVICE;
}

cl_int object_retain(void *handle)
{
    struct object *object = handle;
    if (!is_root(object)) {
        object_keep(object);
        atomic_fetch_add_explicit(&object->held, 1, memory_order_relaxed);
    }
    return CL_SUCCESS;
}

cl_int object_release(void *handle, cl_int error)
{
    struct object *object = handle;
    if (is_root(object))
        return CL_SUCCESS;
    unsigned held = atomic_load_explicit(&object->held, memory_order_relaxed);
    do {
        if (held == 0)
            return call_stale(error);
    } while (!atomic_compare_exchange_weak_explicit(&object->held, &held, held - 1,
                                                    memory_order_relaxed, memory_order_relaxed));
    object_drop(object);
    return CL_SUCCESS;
}

void object_keep(struct object *object)
{
    if (!is_root(object))
        atomic_fetch_add_explicit(&object->references, 1, memory_order_relaxed);
}

static void destroy(struct object *object)
{
    struct callback *destructor, *following;
    LL_FOREACH_SAFE (object->destructors, destructor, following) {
        destructor->run(destructor);
        free(destructor);
    }
    if (object->finalize)
        object->finalize(object);
    for (unsigned i = 0; i < object->member_count; i++)
        object_drop(object->members[i]);
    free(object->members);
    if (object->parent)
        object_drop(object->parent);

    atomic_fetch_sub_explicit(&live_objects[object->kind], 1, memory_order_relaxed);
    if (settings.reuse) {
        driver_lock();
        LL_PREPEND2(free_objects, object, next_free);
        driver_unlock();
    }
}

static void destroy_when_due(struct callback *callback)
{
    destroy(callback->object);
}

void object_drop(struct object *object)
{
    if (is_root(object) || --object->references > 0)
        return;
    object->bit = 0;
    if (object->destructors) {
        struct callback due = {.run = destroy_when_due, .object = object};
        callback_post(duplicate(&due, sizeof due));
    } else {
        destroy(object);
    }
}

void *object_ancestor(void *handle, clt_kind kind)
{
    struct object *object = handle;
    while (object && object->kind != kind)
        object = object->parent;
    return object;
}
