/* The cascade, and what must happen before some objects can go. */
#include "wrappers/objects/lifetime/cascade.h"

#include "core/alloc.h"
#include "wrappers/objects/commands/mapping.h"
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/object_state.h"

struct cascade {
    struct clt_failure *first;
    uint32_t since;          /* the mark before which objects are left alone, or 0 */
    bool has_waited;         /* for the queues of its context */
    cl_command_queue unmaps; /* made for the first mapping */
};

/* For a release that the driver has failed with `status`: tries once more, and then fails. */
static CLT_COLD cl_int release_again(clt_object object, cl_int status)
{
    bool released = clt_raw_release(object.kind, object.id, NULL) == CL_SUCCESS;
    if (!released)
        clt_api_take(object.id);
    return clt_fail_quietly(
        status, clt_class_of(object.kind)->release,
        released ? "the driver failed the call, but released the %s at the second try"
                 : "the driver failed the call twice, so the %s is still held",
        clt_kind_name(object.kind));
}

static void note(struct cascade *cascade, cl_int status)
{
    clt_failure_note(&cascade->first, status);
}

static void wait_for_queues(struct cascade *cascade, clt_object_id object_id)
{
    if (!cascade->has_waited)
        note(cascade, clt_object_state_finish_queues(clt_ancestor_at(object_id, CLT_CONTEXT)));
    cascade->has_waited = true;
}

/* The queue that made a mapping may be gone, so the cascade brings its own. */
static cl_int open_queue(struct cascade *cascade, clt_object_id mapping)
{
    if (cascade->unmaps)
        return CL_SUCCESS;
    const struct clt_context_facts *facts =
        clt_context_facts_at(mapping, CLT_FN_clCreateCommandQueue);
    if (!facts)
        return clt_failure_code();
    cl_int status;
    cascade->unmaps = clCreateCommandQueue(facts->context.id, facts->devices[0].id, 0, &status);
    return clt_driver(status, CLT_FN_clCreateCommandQueue);
}

static cl_int unmap(struct cascade *cascade, clt_object mapping)
{
    clt_object memory = clt_object_at(clt_parent_at(mapping.generation));
    wait_for_queues(cascade, mapping.generation);
    CLT_TRY(open_queue(cascade, mapping.generation));
    CLT_TRY(clt_mapping_end(cascade->unmaps, memory, mapping.id, 0, NULL, NULL));
    return clt_driver(clFinish(cascade->unmaps), CLT_FN_clFinish);
}

/* Once nobody holds a user event nobody can set it, and what waits for it would wait for ever. */
static cl_int fail_if_unset(clt_object event)
{
    cl_uint type;
    cl_int status;
    CLT_TRY(clt_info_uint(event, CL_EVENT_COMMAND_TYPE, &type));
    CLT_TRY(clt_info_int(event, CL_EVENT_COMMAND_EXECUTION_STATUS, &status));
    if (type != CL_COMMAND_USER || status <= CL_COMPLETE)
        return CL_SUCCESS;
    return clt_driver(clSetUserEventStatus(event.id, CL_INVALID_EVENT),
                      CLT_FN_clSetUserEventStatus);
}

/* A command's event has a queue as its parent, and a user event a context. */
static CLT_ALWAYS_INLINE bool may_be_abandoned(const struct clt_record *event)
{
    clt_ref parent = clt_load(event->parent);
    return parent && clt_load(clt_record_at(parent)->kind) == CLT_CONTEXT &&
           clt_state_references(clt_load(event->state)) <= 1;
}

/* Gives the driver a reference that the API has dropped. */
static CLT_ALWAYS_INLINE void give_back(struct cascade *cascade, clt_object object)
{
    cl_context context = NULL;
    if (object.kind == CLT_EVENT) {
        if (clt_unlikely(may_be_abandoned(clt_id_record(object.generation))))
            note(cascade, fail_if_unset(object));
    } else if (object.kind == CLT_SVM) {
        wait_for_queues(cascade, object.generation);
        context = clt_object_at(clt_parent_at(object.generation)).id;
    } else if (object.kind == CLT_QUEUE && clt_context_has_made_svm(object.generation)) {
        /* Later there would be no way to wait for its commands before freeing their SVM. */
        note(cascade, clt_driver(clFinish(object.id), CLT_FN_clFinish));
    }
    bool is_claimed = object.kind == CLT_QUEUE && clt_object_state_claim_queue(object.generation);
    cl_int status = clt_raw_release(object.kind, object.id, context);
    if (status != CL_SUCCESS)
        note(cascade, release_again(object, status));
    if (is_claimed)
        clt_object_state_unclaim_queue(object.generation);
}

static void release_children(struct cascade *cascade, clt_object_id parent);

/* Raw code's children may go at any moment: only a successful drop proves that `child` is there. */
static void release_child(struct cascade *cascade, clt_object child)
{
    const struct clt_record *record = clt_id_record(child.generation);
    if (clt_load(record->flags) & CLT_RECORD_DETACHED)
        return;
    bool is_new = clt_load(record->epoch) >= cascade->since;
    if (child.kind == CLT_MAPPING) {
        for (unsigned owned = is_new ? clt_load(record->api_references) : 0;
             owned && clt_id_is_held(child.generation); owned--)
            note(cascade, unmap(cascade, child));
        return;
    }
    release_children(cascade, child.generation);
    for (enum clt_drop drop = CLT_DROP_SHARED; is_new && drop == CLT_DROP_SHARED;) {
        drop = clt_api_drop(child.generation);
        if (drop != CLT_DROP_NONE)
            give_back(cascade, child);
    }
}

/* User events go first, so that waiting ends; and queues last, so that they can be waited for. */
enum turn {
    EVENTS,
    THE_REST,
    QUEUES,
    TURN_COUNT,
};

static enum turn turn_of(clt_kind kind)
{
    if (kind == CLT_EVENT)
        return EVENTS;
    return kind == CLT_QUEUE ? QUEUES : THE_REST;
}

static void release_children(struct cascade *cascade, clt_object_id parent)
{
    clt_object_id *children;
    size_t count;
    for (int tries = 1; !clt_children_ids(parent, &children, &count); tries++) {
        if (tries == 2) {
            struct clt_api_call call = {"clt_release",
                                        clt_class_of(clt_object_at(parent).kind)->release};
            note(cascade, clt_fail_in(CL_OUT_OF_HOST_MEMORY, call,
                                      "there was no memory to list the children, which stay held"));
            return;
        }
    }
    for (enum turn turn = 0; count && turn < TURN_COUNT; turn++) {
        size_t waiting = 0;
        for (size_t i = 0; i < count; i++) {
            clt_object child = clt_object_at(children[i]);
            if (turn_of(child.kind) <= turn)
                release_child(cascade, child);
            else
                children[waiting++] = children[i];
        }
        count = waiting;
    }
    clt_free(children);
}

static void close_queue(struct cascade *cascade)
{
    clt_object queue = {.id = cascade->unmaps, .kind = CLT_QUEUE};
    cl_int status = queue.id ? clReleaseCommandQueue(queue.id) : CL_SUCCESS;
    if (status != CL_SUCCESS)
        note(cascade, release_again(queue, status));
}

cl_int clt_cascade_release(clt_object_id object_id)
{
    struct cascade cascade = {0};
    clt_object object = clt_object_at(object_id);
    enum clt_drop drop = clt_api_drop(object_id);
    /* Events, which programs release most, have no children. */
    if (drop != CLT_DROP_SHARED && object.kind != CLT_EVENT) {
        const struct clt_object_state *state =
            drop == CLT_DROP_LAST ? clt_object_state_peek(object_id) : NULL;
        cascade.since = state ? clt_load(state->retained_at) : 0;
        release_children(&cascade, object_id);
        close_queue(&cascade);
    }
    if (drop != CLT_DROP_NONE)
        give_back(&cascade, object);
    return clt_failure_restore(cascade.first);
}

cl_int clt_cascade_release_children(clt_object_id object_id)
{
    struct cascade cascade = {0};
    release_children(&cascade, object_id);
    close_queue(&cascade);
    return clt_failure_restore(cascade.first);
}
