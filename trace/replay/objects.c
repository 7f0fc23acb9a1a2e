/* Follows each object's lifetime events, and tells observers of them. Only live ones are kept. */
#include <stdlib.h>
#include <string.h>

#include "trace/replay/replay.h"

#define HOLDS_MAX 4096

void (*clt_object_named)(const struct clt_traced_object *object);

struct clt_traced_object *clt_object_of(const struct clt_traced_process *process,
                                        uint64_t generation)
{
    struct clt_traced_object *object;
    HASH_FIND(hh, process->objects, &generation, sizeof generation, object);
    return object;
}

struct clt_traced_object *clt_object_at(const void *handle)
{
    uint64_t key = (uintptr_t)handle;
    struct clt_traced_object *object;
    HASH_FIND(by_handle, clt_replay.process->handles, &key, sizeof key, object);
    return object;
}

static void give_up_handle(struct clt_traced_process *process, struct clt_traced_object *object)
{
    if (object && object->has_handle) {
        HASH_DELETE(by_handle, process->handles, object);
        object->has_handle = false;
    }
}

static void drop(struct clt_traced_process *process, struct clt_traced_object *object)
{
    give_up_handle(process, object);
    HASH_DELETE(hh, process->objects, object);
    free(object->name);
    free(object->holds);
    free(object);
}

void clt_objects_free(struct clt_traced_process *process)
{
    while (process->objects)
        drop(process, process->objects); // NOLINT(clang-analyzer-unix.Malloc): it unlinks the head
}

static clt_object_event event_of(const struct clt_traced_object *object, uint64_t references,
                                 clt_site site)
{
    return (clt_object_event){
        .size = sizeof(clt_object_event),
        .handle = (void *)(uintptr_t)object->handle,
        .parent = (void *)(uintptr_t)object->parent,
        .bytes = object->bytes,
        .generation = object->generation,
        .kind = object->kind,
        .references = (uint32_t)references,
        .site = site,
        .owns_memory = object->owns_memory,
    };
}

static void tell(enum clt_event_id id, clt_object_event event)
{
    clt_event_emit(id, clt_key_of_object(event.kind), &event);
}

/* The process to change, or NULL if the event is to be passed over. */
static struct clt_traced_process *accept(uint64_t kind)
{
    struct clt_traced_process *process = clt_process_changing();
    clt_replay.unknown_events += kind >= CLT_KIND_COUNT;
    return kind < CLT_KIND_COUNT ? process : NULL;
}

void clt_replay_created(const struct clt_trace_created *payload)
{
    struct clt_traced_process *process = accept(payload->kind);
    if (!process)
        return;
    if (clt_object_of(process, payload->object)) {
        clt_replay.damaged_events++;
        return;
    }
    struct clt_traced_object *object = clt_xcheck(malloc(sizeof *object));
    *object = (struct clt_traced_object){
        .generation = payload->object,
        .handle = payload->handle,
        .parent = payload->parent,
        .parent_generation = payload->parent_object,
        .bytes = payload->bytes,
        .origin = payload->origin,
        .label = clt_text_intern(clt_span_text(payload->label)),
        .kind = (clt_kind)payload->kind,
        .references = 1,
        .thread = clt_replay.thread,
        .epoch = clt_replay.epoch,
        .created = clt_site_of(payload->site),
        .owns_memory = payload->owns_memory,
        .ignored = payload->ignored,
        .has_handle = payload->kind != CLT_MAPPING,
    };
    HASH_ADD(hh, process->objects, generation, sizeof object->generation, object);
    if (object->has_handle) {
        /* The driver may reuse an address before another thread has told of the old one's end. */
        give_up_handle(process, clt_object_at((void *)(uintptr_t)object->handle));
        HASH_ADD(by_handle, process->handles, handle, sizeof object->handle, object);
    }
    process->objects_created += !clt_object_is_root(object);
    clt_usage_gain(process, object);
    clt_series_update(process, object);
    if (!payload->nested)
        tell(CLT_EVENT_CREATED, event_of(object, 1, object->created));
}

static void remember_retain(struct clt_traced_object *object, clt_site site)
{
    for (size_t i = 0; i < CLT_RETAIN_SITES; i++) {
        if (!object->retained[i])
            object->retained[i] = site;
        if (object->retained[i] == site)
            return;
    }
}

/* Two threads' events may be in either order, so counts go up and down and are never copied. */
static void apply(enum clt_event_id id, struct clt_traced_object *object, clt_site site)
{
    if (id == CLT_EVENT_RETAINED) {
        if (object->references > 0 && object->last_site && object->last_site != site)
            remember_retain(object, object->last_site);
        object->references += object->references < UINT32_MAX;
        object->last_site = site;
    } else if (id == CLT_EVENT_RELEASED) {
        if (object->references > 0 && --object->references == 0)
            object->last_site = site;
    } else {
        object->references = 0;
        object->is_dying = true;
        clt_usage_lose(clt_replay.process, object);
    }
    clt_series_update(clt_replay.process, object);
}

static void change(enum clt_event_id id, const struct clt_trace_change *payload)
{
    struct clt_traced_process *process = accept(payload->kind);
    if (!process)
        return;
    clt_site site = clt_site_of(payload->site);
    struct clt_traced_object *object = clt_object_of(process, payload->object);
    if (object)
        apply(id, object, site);

    if (!payload->nested && clt_event_is_observed(id)) {
        /* A session that began late has no `created` for the older objects. */
        const struct clt_traced_object unseen = {
            .generation = payload->object, .handle = payload->handle, .kind = payload->kind};
        tell(id, event_of(object ? object : &unseen, payload->references, site));
    }
    if (object && object->is_dying)
        drop(process, object);
}

void clt_replay_retained(const struct clt_trace_change *payload)
{
    change(CLT_EVENT_RETAINED, payload);
}

void clt_replay_released(const struct clt_trace_change *payload)
{
    change(CLT_EVENT_RELEASED, payload);
}

void clt_replay_destroyed(const struct clt_trace_change *payload)
{
    change(CLT_EVENT_DESTROYED, payload);
}

void clt_object_rename(struct clt_traced_object *object, const char *name)
{
    free(object->name);
    object->name = name && *name ? clt_xcheck(strndup(name, CLT_NAME_MAX)) : NULL;
    if (object->name && clt_object_named)
        clt_object_named(object);
}

void clt_replay_annotated(const struct clt_trace_annotated *payload)
{
    struct clt_traced_process *process = clt_process_changing();
    struct clt_traced_object *object = process ? clt_object_of(process, payload->object) : NULL;
    if (!object)
        return;
    clt_object_rename(object, clt_span_text(payload->name));
    object->ignored |= payload->ignored != 0;
    if (!payload->held)
        object->references = 0;
    clt_series_update(process, object);
    if (object->holds || payload->holds.length == 0 || payload->holds.length > HOLDS_MAX)
        return;
    object->hold_count = payload->holds.length;
    object->holds = clt_xcalloc(object->hold_count, sizeof *object->holds);
    memcpy(object->holds, payload->holds.data, object->hold_count * sizeof *object->holds);
}
