/* Applies each object's lifetime events to its record, and tells observers of them. */
#include "registry/notify.h"
#include "registry/store/details.h"
#include "registry/store/pool.h"
#include "trace/replay/decoder.h"
#include "trace/replay/traced.h"

#define HOLDS_MAX (CLT_BLOB_MAX / sizeof(clt_ref))

/* What replay needs beside a record. The two stay together, and go to the next object as a pair. */
struct clt_traced_object {
    clt_object_id id; /* as recorded */
    clt_ref ref;
    /*
     * The live objects that name this record, its own included. A trace that lacks events can end
     * a parent before its child, which must not then become the child of the record's next object.
     */
    uint32_t users;
    bool has_handle; /* it is the one that its handle finds */
    struct clt_traced_object *next_free;
    UT_hash_handle hh;
    UT_hash_handle by_handle;
};

void (*clt_traced_named)(clt_object_id recorded, const char *name);

static struct clt_table by_record;
static struct clt_traced_object *free_objects;

/* --- Finding objects --- */

static struct clt_traced_object *find_id(clt_object_id id)
{
    struct clt_traced_object *object;
    HASH_FIND(hh, clt_traced.process->objects, &id, sizeof id, object);
    return object;
}

static struct clt_traced_object *find_handle(uint64_t handle)
{
    struct clt_traced_object *object = NULL;
    if (clt_traced.process)
        HASH_FIND(by_handle, clt_traced.process->handles, &handle, sizeof handle, object);
    return object;
}

static struct clt_traced_object *object_of(clt_ref record)
{
    return clt_table_get(&by_record, &record, sizeof record, sizeof(struct clt_traced_object),
                         NULL);
}

clt_ref clt_traced_record(uint64_t handle)
{
    const struct clt_traced_object *object = find_handle(handle);
    return object ? object->ref : 0;
}

clt_object_id clt_traced_id(clt_ref record)
{
    return object_of(record)->id;
}

void clt_traced_each_record(bool (*visit)(clt_ref ref, void *user), void *user)
{
    const struct clt_traced_object *object =
        clt_traced.process ? clt_traced.process->objects : NULL;
    while (object && visit(object->ref, user))
        object = object->hh.next;
}

/* --- Their records --- */

static struct clt_traced_object *new_object(struct clt_record record)
{
    struct clt_traced_object *object = free_objects;
    if (object) {
        free_objects = object->next_free;
    } else {
        clt_ref ref = clt_pool_take(clt_traced.thread);
        object = clt_xcheck(ref ? object_of(ref) : NULL);
        object->ref = ref;
    }
    object->users = 1;
    *clt_record_at(object->ref) = record;
    return object;
}

/* The record of a live object, with one more user; or 0. */
static clt_ref use(clt_object_id id)
{
    struct clt_traced_object *object = find_id(id);
    if (object)
        object->users++;
    return object ? object->ref : 0;
}

static void stop_using(clt_ref record)
{
    struct clt_traced_object *object = record ? object_of(record) : NULL;
    if (object && --object->users == 0) {
        object->next_free = free_objects;
        free_objects = object;
    }
}

static void give_up_handle(struct clt_traced_object *object)
{
    if (object && object->has_handle) {
        HASH_DELETE(by_handle, clt_traced.process->handles, object);
        object->has_handle = false;
    }
}

static void drop(struct clt_traced_object *object)
{
    struct clt_record *record = clt_record_at(object->ref);
    const struct clt_details *details = clt_details_peek(record);
    if (details && details->holds) {
        const struct clt_ledger_blob *holds = clt_ledger_at(details->holds);
        for (size_t i = 0; i < holds->length / sizeof(clt_ref); i++)
            stop_using(((const clt_ref *)holds->bytes)[i]);
    }
    if (details)
        clt_details_free(record);
    record->state = clt_state_with(0, CLT_PHASE_DEAD, 0);
    give_up_handle(object);
    HASH_DELETE(hh, clt_traced.process->objects, object);
    stop_using(record->parent);
    stop_using(object->ref);
}

void clt_traced_drop_objects(void)
{
    while (clt_traced.process->objects)
        drop(clt_traced.process->objects);
}

void clt_traced_forget_records(void)
{
    clt_table_clear(&by_record);
    free_objects = NULL;
}

/* --- Events --- */

/* False if the event is to be passed over. */
static bool accept(uint64_t kind)
{
    clt_replay.unknown_events += kind >= CLT_KIND_COUNT;
    return clt_traced_changing() && kind < CLT_KIND_COUNT;
}

static struct clt_record record_of(uint64_t handle, uint64_t kind, enum clt_phase phase)
{
    return (struct clt_record){.handle = handle,
                               .state = clt_state_with(0, phase, phase == CLT_PHASE_HELD),
                               .pointer = kind == CLT_MAPPING ? handle : 0,
                               .kind = (uint8_t)kind};
}

static clt_ref use_parent(const struct clt_trace_created *payload)
{
    clt_ref parent = use(payload->parent_object);
    /* A session that began late has no `created` for it. A dead record keeps its handle. */
    if (!parent && payload->parent)
        parent = new_object(record_of(payload->parent, 0, CLT_PHASE_DEAD))->ref;
    return parent;
}

void clt_replay_created(const struct clt_trace_created *payload)
{
    if (!accept(payload->kind))
        return;
    if (find_id(payload->object)) {
        clt_replay.damaged_events++;
        return;
    }
    clt_kind kind = (clt_kind)payload->kind;
    struct clt_traced_object *object = new_object(record_of(payload->handle, kind, CLT_PHASE_HELD));
    struct clt_record *record = clt_record_at(object->ref);
    record->bytes = payload->bytes;
    record->parent = use_parent(payload);
    record->created = clt_traced_site(payload->site);
    record->epoch = clt_summary->epoch;
    record->thread = clt_traced.origin.thread;
    record->flags = (payload->ignored ? CLT_RECORD_IGNORED : 0) |
                    (payload->owns_memory ? CLT_RECORD_OWNS_MEMORY : 0);
    if (kind == CLT_SUB_BUFFER)
        record->origin = payload->origin;
    clt_details_set_label(record, clt_replay_intern(payload->label));

    object->id = payload->object;
    HASH_ADD(hh, clt_traced.process->objects, id, sizeof object->id, object);
    if (kind != CLT_MAPPING) {
        /* The driver may reuse an address before another thread has told of the old one's end. */
        give_up_handle(find_handle(record->handle));
        HASH_ADD_KEYPTR(by_handle, clt_traced.process->handles, &record->handle,
                        sizeof record->handle, object);
        object->has_handle = true;
    }
    clt_usage_add(clt_traced.thread, kind, record->flags, record->bytes);
    clt_traced.thread->counters->created += !clt_kind_has(kind, CLT_TRAIT_ROOT);
    if (!payload->nested)
        clt_notify(CLT_EVENT_CREATED, record, object->id, record->created, 1);
}

static void set_references(struct clt_record *record, uint32_t references)
{
    record->state =
        clt_state_with(0, references ? CLT_PHASE_HELD : CLT_PHASE_KEPT_ALIVE, references);
}

/* Two threads' events may be in either order, so counts go up and down and are never copied. */
static void apply(enum clt_event_id event, struct clt_record *record, clt_site site)
{
    uint32_t references = clt_state_references(record->state);
    if (event == CLT_EVENT_RETAINED) {
        clt_details_note_retain(record, site, references > 0);
        set_references(record, references + (references < UINT32_MAX));
    } else if (event == CLT_EVENT_DESTROYED) {
        record->state = clt_state_with(0, CLT_PHASE_DYING, 0);
        clt_usage_remove(clt_traced.thread, record, record->kind);
    } else if (references > 0) {
        set_references(record, references - 1);
        if (references == 1)
            record->last_site = site;
    }
}

static void change(enum clt_event_id event, const struct clt_trace_change *payload)
{
    if (!accept(payload->kind))
        return;
    clt_site site = clt_traced_site(payload->site);
    struct clt_traced_object *object = find_id(payload->object);
    struct clt_record unseen = record_of(payload->handle, payload->kind, CLT_PHASE_DEAD);
    struct clt_record *record = object ? clt_record_at(object->ref) : &unseen;
    if (object)
        apply(event, record, site);
    if (!payload->nested)
        clt_notify(event, record, payload->object, site, (uint32_t)payload->references);
    if (object && event == CLT_EVENT_DESTROYED)
        drop(object);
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

static void set_holds(struct clt_record *record, struct clt_span ids)
{
    struct clt_details *details = clt_xcheck(clt_details_of(record));
    if (details->holds)
        return;
    clt_ref *refs = clt_scratch(ids.length * sizeof *refs);
    for (size_t i = 0; i < ids.length; i++)
        refs[i] = use(((const clt_object_id *)ids.data)[i]);
    details->holds = clt_ledger_intern(refs, ids.length * sizeof *refs);
}

void clt_replay_annotated(const struct clt_trace_annotated *payload)
{
    struct clt_traced_object *object = clt_traced_changing() ? find_id(payload->object) : NULL;
    if (!object)
        return;
    struct clt_record *record = clt_record_at(object->ref);
    const char *name = clt_span_text(payload->name);
    if (name || record->details)
        clt_details_set_name(record, name);
    if (name && clt_traced_named)
        clt_traced_named(object->id, name);
    if (payload->ignored)
        clt_record_set_flag(record, CLT_RECORD_IGNORED);
    if (payload->reachable)
        clt_record_set_flag(record, CLT_RECORD_REACHABLE);
    if (!payload->held)
        set_references(record, 0);
    if (payload->holds.length > 0 && payload->holds.length <= HOLDS_MAX)
        set_holds(record, payload->holds);
}
