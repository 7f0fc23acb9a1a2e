/* The steps that give objects to a kernel, and launch it at once or from a command buffer. */
#include <string.h>

#include "tests/stress/model/steps.h"

/* The most steps between the recording of a launch and its enqueue. */
#define STEPS_IN_BETWEEN 24

void set_argument(struct model *model)
{
    struct object *kernel = pick_held(model, KIND(KERNEL));
    struct object *value =
        random_below(model, 2) ? pick_any(model, BUFFERS) : pick_beside(model, MEMORY, kernel);
    if (!kernel || !value || value->shared)
        return;
    int index = (int)random_below(model, KERNEL_ARGUMENTS);
    bool legal =
        model_check_use(model, value, BUFFERS) && model_check_context(model, value, kernel);
    for (size_t i = 0; i < model->expected.count; i++)
        model->expected.items[i].argument = index;
    /* The driver takes any memory object. */
    bool is_set = is_live(value) && CLT_KIND_BIT(value->kind) & MEMORY && passes(legal);
    expect_status(
        is_set, CALL(model, clSetKernelArg, kernel->handle, index, sizeof(cl_mem), &value->handle));
    if (is_set)
        kernel->arguments[index] = (struct link){value, value->serial};
}

void set_pointer(struct model *model)
{
    struct object *kernel = pick_held(model, KIND(KERNEL));
    struct object *allocation = pick_beside(model, KIND(SVM), kernel);
    if (!allocation)
        return;
    unsigned index = random_below(model, KERNEL_ARGUMENTS + 1);
    char *pointer = (char *)allocation->handle + random_below(model, allocation->bytes);
    bool is_set = passes(model_check_context(model, allocation, kernel));
    if (index == DECLARED_POINTER) {
        expect_status(is_set, CALL(model, clSetKernelExecInfo, kernel->handle,
                                   CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof pointer, &pointer));
    } else {
        model->expected.items[0].argument = (int)index;
        expect_status(is_set,
                      CALL(model, clSetKernelArgSVMPointer, kernel->handle, index, pointer));
    }
    if (is_set)
        kernel->arguments[index] = (struct link){allocation, allocation->serial};
}

void launch(struct model *model)
{
    struct object *kernel = pick_any(model, KIND(KERNEL));
    struct object *queue = pick_beside(model, KIND(QUEUE), kernel);
    if (!queue || !model_vacancy(model))
        return;
    bool is_launched =
        passes(kernel->kind != CLT_KERNEL || model_check_context(model, kernel, queue)) &&
        model_check_use(model, kernel, KIND(KERNEL)) &&
        passes(model_check_arguments(model, kernel));
    cl_event event;
    expect_status(is_launched, CALL(model, clEnqueueNDRangeKernel, queue->handle, kernel->handle, 1,
                                    NULL, &(size_t){1}, NULL, 0, NULL, &event));
    if (is_launched)
        model_create(model, (struct object){.handle = event,
                                            .kind = CLT_EVENT,
                                            .creator = model->last_call,
                                            .parent = queue});
}

/* The test driver has the first form of cl_khr_command_buffer unless it is told otherwise. */
typedef void *(*create_function)(cl_uint, void *, void *, cl_int *);
typedef cl_int (*record_function)(void *, void *, void *, void *, cl_uint, void *, size_t *, void *,
                                  cl_uint, void *, void *, void *);
typedef cl_int (*enqueue_function)(cl_uint, void *, void *, cl_uint, void *, void *);
typedef cl_int (*handle_function)(void *);

#define FETCH(type, name)                                                                          \
    type name = clGetExtensionFunctionAddressForPlatform(conditions.platform, #name)

void launch_recorded(struct model *model)
{
    struct object *kernel = pick_held(model, KIND(KERNEL));
    struct object *queue = pick_beside(model, KIND(QUEUE), kernel);
    if (!queue || !model_vacancy(model) || pick_held(model, KIND(COMMAND_BUFFER)))
        return;
    FETCH(create_function, clCreateCommandBufferKHR);
    FETCH(record_function, clCommandNDRangeKernelKHR);
    FETCH(enqueue_function, clEnqueueCommandBufferKHR);
    FETCH(handle_function, clFinalizeCommandBufferKHR);
    FETCH(handle_function, clReleaseCommandBufferKHR);

    void *handle = CALL(model, clCreateCommandBufferKHR, 1, &queue->handle, NULL, NULL);
    struct object *commands = model_create(model, (struct object){.handle = handle,
                                                                  .kind = CLT_COMMAND_BUFFER,
                                                                  .creator = model->last_call,
                                                                  .parent = queue});
    bool is_recorded = passes(model_check_context(model, kernel, commands)) &&
                       passes(model_check_arguments(model, kernel));
    expect_status(is_recorded,
                  CALL(model, clCommandNDRangeKernelKHR, handle, NULL, NULL, kernel->handle, 1,
                       NULL, &(size_t){1}, NULL, 0, NULL, NULL, NULL));
    if (is_recorded)
        memcpy(commands->arguments, kernel->arguments, sizeof commands->arguments);
    expect_status(true, CALL(model, clFinalizeCommandBufferKHR, handle));
    compare_events(model);

    for (unsigned steps = random_below(model, STEPS_IN_BETWEEN); steps > 0; steps--)
        take_step(model);
    bool is_fresh = model_check_arguments(model, commands);
    expect_status(passes(is_fresh),
                  CALL(model, clEnqueueCommandBufferKHR, 0, NULL, handle, 0, NULL, NULL));
    model_release(model, commands);
    expect_status(true, CALL(model, clReleaseCommandBufferKHR, handle));
}
