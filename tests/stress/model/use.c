/* The steps that use objects: queries, lists, pointers and callbacks. */
#include "tests/stress/model/steps.h"

static void query_memory(struct model *model)
{
    struct object *object = pick_any(model, MEMORY);
    if (!object)
        return;
    bool legal = model_check_use(model, object, MEMORY);
    size_t size;
    expect_status(
        legal, CALL(model, clGetMemObjectInfo, object->handle, CL_MEM_SIZE, sizeof size, &size, 0));
}

static void wait_for_events(struct model *model)
{
    struct object *held = pick_held(model, KIND(EVENT));
    struct object *queue = pick_beside(model, KIND(QUEUE), held);
    struct object *other = random_below(model, 2) ? pick_any(model, KIND(EVENT))
                                                  : pick_beside(model, KIND(EVENT), held);
    if (!queue || !other)
        return;
    cl_event list[] = {held->handle, other->handle};
    bool is_enqueued = model_check_use(model, other, KIND(EVENT));
    if (passes(is_enqueued)) {
        is_enqueued &= passes(model_check_context(model, held, queue));
        is_enqueued &= other->kind != CLT_EVENT || passes(model_check_context(model, other, queue));
    }
    expect_status(is_enqueued,
                  CALL(model, clEnqueueBarrierWithWaitList, queue->handle, 2, list, NULL));
    held->is_awaited |= is_enqueued;
    other->is_awaited |= is_enqueued;
}

static void unmap_what_is_not_mapped(struct model *model)
{
    struct object *buffer = pick_held(model, BUFFERS);
    struct object *queue = pick_beside(model, KIND(QUEUE), buffer);
    if (!queue)
        return;
    if (passes(model_check_context(model, buffer, queue)))
        model_expect_bad_pointer(model, buffer);
    expect_status(false, CALL(model, clEnqueueUnmapMemObject, queue->handle, buffer->handle, model,
                              0, NULL, NULL));
}

static void free_inside(struct model *model)
{
    struct object *allocation = pick_held(model, KIND(SVM));
    struct object *context = pick_beside(model, KIND(CONTEXT), allocation);
    if (!context || allocation->bytes < 2)
        return;
    if (passes(model_check_context(model, allocation, context)))
        model_expect_bad_pointer(model, allocation);
    size_t offset = 1 + random_below(model, allocation->bytes - 1);
    CALL(model, clSVMFree, context->handle, (char *)allocation->handle + offset);
}

/* The range ends just before the allocation does, with it, or one byte past it. */
static void fill_to_the_end(struct model *model)
{
    struct object *allocation = pick_held(model, KIND(SVM));
    struct object *queue = pick_beside(model, KIND(QUEUE), allocation);
    if (!queue || allocation->bytes < 2)
        return;
    size_t offset = random_below(model, allocation->bytes - 1);
    /* The driver's blocks are powers of two, and it must not write past one. */
    bool has_room = allocation->bytes & (allocation->bytes - 1);
    size_t end = allocation->bytes - 1 + random_below(model, has_room ? 3 : 2);
    bool is_filled = passes(model_check_context(model, allocation, queue));
    if (is_filled && end > allocation->bytes) {
        model_expect_bad_pointer(model, allocation);
        is_filled = passes(false);
    }
    expect_status(is_filled,
                  CALL(model, clEnqueueSVMMemFill, queue->handle,
                       (char *)allocation->handle + offset, "", 1, end - offset, 0, NULL, NULL));
}

static void use_pointer(struct model *model)
{
    static void (*const uses[])(struct model *) = {unmap_what_is_not_mapped, free_inside,
                                                   fill_to_the_end};
    uses[random_below(model, sizeof uses / sizeof *uses)](model);
}

static void query_own_event(cl_event event, cl_int status, void *user)
{
    (void)user;
    expect_status(true, clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                                       &status, NULL));
}

static void set_callback(struct model *model)
{
    struct object *event = pick_held(model, KIND(EVENT));
    if (!event)
        return;
    event->pins += event->is_incomplete;
    expect_status(
        true, CALL(model, clSetEventCallback, event->handle, CL_COMPLETE, query_own_event, NULL));
}

void complete_user_event(struct model *model, struct object *event)
{
    void *handle = event->handle;
    model_check_use(model, event, KIND(EVENT));
    event->is_incomplete = false;
    for (unsigned callbacks = event->pins; callbacks > 0; callbacks--)
        model_unpin(model, event);
    expect_status(true, CALL(model, clSetUserEventStatus, handle, CL_COMPLETE));
}

static void complete_some_user_event(struct model *model)
{
    for (int tries = 0; tries < 8; tries++) {
        struct object *event = &model->slots[random_below(model, SLOTS)];
        if (is_live(event) && event->is_incomplete) {
            complete_user_event(model, event);
            return;
        }
    }
}

void use_something(struct model *model)
{
    static void (*const uses[])(struct model *) = {
        query_memory, wait_for_events,          set_argument, set_argument,    launch,
        set_callback, complete_some_user_event, set_pointer,  launch_recorded, use_pointer};
    uses[random_below(model, sizeof uses / sizeof *uses)](model);
}
