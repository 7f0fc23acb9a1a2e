/* The steps that use objects: queries, lists, kernel arguments, launches and callbacks. */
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
    struct object *queue = pick_held(model, KIND(QUEUE));
    struct object *held = pick_held(model, KIND(EVENT));
    struct object *other = pick_any(model, KIND(EVENT));
    if (!queue || !held || !other)
        return;
    cl_event list[] = {held->handle, other->handle};
    bool legal = model_check_use(model, other, KIND(EVENT));
    expect_status(legal, CALL(model, clEnqueueBarrierWithWaitList, queue->handle, 2, list, NULL));
    held->is_awaited |= legal;
    other->is_awaited |= legal;
}

static void set_argument(struct model *model)
{
    struct object *kernel = pick_held(model, KIND(KERNEL));
    struct object *buffer = pick_any(model, BUFFERS);
    if (!kernel || !buffer || buffer->shared)
        return;
    int index = (int)random_below(model, KERNEL_ARGUMENTS);
    /* The driver takes these for buffers, so their status tells nothing. */
    if (is_live(buffer) && (CLT_KIND_BIT(buffer->kind) & (KIND(IMAGE) | KIND(PIPE))))
        return;
    bool legal = model_check_use(model, buffer, BUFFERS);
    if (model->expected.count > 0)
        model->expected.items[0].argument = index;
    expect_status(
        legal, CALL(model, clSetKernelArg, kernel->handle, index, sizeof(cl_mem), &buffer->handle));
    if (legal)
        kernel->arguments[index] = (struct link){buffer, buffer->serial};
}

static void launch(struct model *model)
{
    struct object *queue = pick_held(model, KIND(QUEUE));
    struct object *kernel = pick_any(model, KIND(KERNEL));
    if (!queue || !kernel || !model_vacancy(model))
        return;
    bool is_kernel = model_check_use(model, kernel, KIND(KERNEL));
    bool is_fresh = is_kernel && model_check_arguments(model, kernel);
    cl_event event;
    cl_int status = CALL(model, clEnqueueNDRangeKernel, queue->handle, kernel->handle, 1, NULL,
                         &(size_t){1}, NULL, 0, NULL, &event);
    /* The driver does not notice a stale argument, so that launch fails only if it is refused. */
    if (is_fresh || !is_kernel)
        expect_status(is_kernel, status);
    if (status == CL_SUCCESS)
        model_create(model, (struct object){.handle = event,
                                            .kind = CLT_EVENT,
                                            .creator = model->last_call,
                                            .parent = queue});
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
        query_memory, wait_for_events,         set_argument, set_argument, launch,
        set_callback, complete_some_user_event};
    uses[random_below(model, sizeof uses / sizeof *uses)](model);
}
