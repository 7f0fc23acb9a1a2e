/* Kernel launches. */
#include "wrappers/objects/support/command.h"
#include "wrappers/objects/support/direct.h"

#define LAUNCH CLT_FN_clEnqueueNDRangeKernel

static const clt_run_options defaults;

static CLT_ALWAYS_INLINE bool is_sound(const clt_range *global)
{
    return global->dimensions - 1 < 3 &&
           (global->size[0] | global->size[1] | global->size[2]) <= PTRDIFF_MAX;
}

static CLT_ALWAYS_INLINE bool has_offset(const clt_run_options *options)
{
    return options->offset[0] | options->offset[1] | options->offset[2];
}

static cl_int check_arguments(clt_kernel kernel)
{
    const struct clt_record *record = clt_id_record(kernel.generation);
    /* This makes the findings, and drops the arguments that turn out to be mere numbers. */
    if (!clt_kernel_objects_are_held(record))
        clt_track_launch(CLT_CALL(LAUNCH), kernel.id);
    uint64_t argument;
    for (unsigned index = 0; (argument = clt_kernel_next_object(record, &index)); index++) {
        if (!clt_id_is_held(argument))
            return clt_fail(CL_INVALID_KERNEL_ARGS, LAUNCH,
                            "argument %u has been released since it was set: set it again", index);
        CLT_TRY(clt_sticky_error_check(argument));
    }
    return CL_SUCCESS;
}

static bool may_be_written(clt_object argument)
{
    cl_mem_flags flags = 0;
    if (argument.kind != CLT_BUFFER && argument.kind != CLT_IMAGE)
        return argument.kind == CLT_SVM;
    clGetMemObjectInfo(argument.id, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    return !(flags & CL_MEM_READ_ONLY);
}

/* What the kernel would have written must not be read on another queue as if it had run. */
static void mark_outputs(clt_kernel kernel, clt_queue queue)
{
    const struct clt_record *record = clt_held(kernel.id, kernel.generation);
    uint64_t argument;
    for (unsigned index = 0; record && (argument = clt_kernel_next_object(record, &index));
         index++) {
        if (clt_id_is_held(argument) && may_be_written(clt_object_at(argument)))
            clt_sticky_error_mark(argument, queue.generation);
    }
}

static CLT_ALWAYS_INLINE cl_int enqueue(clt_pointer_clEnqueueNDRangeKernel call,
                                        cl_command_queue queue, cl_kernel kernel,
                                        const clt_range *global, const size_t *offset,
                                        const clt_run_options *options, cl_uint wait_count,
                                        const cl_event *wait, cl_event *event)
{
    size_t local[3];
    const size_t *group = NULL;
    if (clt_unlikely(options->local[0])) {
        group = local;
        for (int i = 0; i < 3; i++)
            local[i] = options->local[i] ? options->local[i] : 1;
    }
    cl_int status = call(queue, kernel, (cl_uint)global->dimensions, offset, global->size, group,
                         wait_count, wait, event);
    return clt_driver(status, LAUNCH);
}

static cl_int check_and_enqueue(struct clt_command *command, clt_kernel kernel,
                                const clt_range *global, const clt_run_options *options)
{
    CLT_TRY(CLT_USE(kernel, LAUNCH));
    CLT_TRY(clt_sticky_error_check(kernel.generation));
    if (clt_sticky_error_any() || !clt_kernel_objects_are_held(clt_id_record(kernel.generation)))
        CLT_TRY(check_arguments(kernel));
    if (!is_sound(global))
        return clt_fail(CL_INVALID_GLOBAL_WORK_SIZE, LAUNCH,
                        "the range needs one to three sizes, none of them negative");
    const size_t *offset = has_offset(options) ? options->offset : NULL;
    if (offset)
        CLT_TRY(clt_command_need(command, 1, 1));
    return enqueue(clEnqueueNDRangeKernel, command->queue.id, kernel.id, global, offset, options,
                   CLT_EVENTS_OF(command));
}

static cl_int end(struct clt_command *command, clt_kernel kernel, cl_int status)
{
    status = clt_command_end(command, status);
    if (status != CL_SUCCESS)
        mark_outputs(kernel, command->queue);
    return status;
}

static __attribute__((noinline)) cl_int run_in_full(clt_queue queue, clt_kernel kernel,
                                                    const clt_range *global,
                                                    const clt_run_options *options)
{
    struct clt_command command;
    cl_int status = CLT_COMMAND_BEGIN(&command, queue, LAUNCH, options);
    return end(&command, kernel,
               status ? status : check_and_enqueue(&command, kernel, global, options));
}

static CLT_COLD cl_int end_in_full(clt_queue queue, clt_kernel kernel, clt_event *result,
                                   cl_event event, cl_int status)
{
    struct clt_command command = {
        .queue = queue, .function = LAUNCH, .result = result, .event = event};
    return end(&command, kernel, status);
}

static CLT_ALWAYS_INLINE bool are_held(const struct clt_arguments *arguments)
{
    return clt_arguments_are_sound(arguments) && !clt_load(arguments->next);
}

static CLT_ALWAYS_INLINE bool is_plain(const clt_run_options *options)
{
    return (clt_likely(options->size == sizeof *options) || !options->size) &&
           clt_likely(!options->wait_count) && clt_likely(!has_offset(options));
}

cl_int clt_queue_run(clt_queue queue, clt_kernel kernel, clt_range global,
                     const clt_run_options *options)
{
    options = options ? options : &defaults;
    const struct clt_record *record = clt_held(kernel.id, kernel.generation);
    const struct clt_arguments *arguments = record ? clt_arguments_of(record) : NULL;
    if (clt_unlikely(!arguments) || !clt_held(queue.id, queue.generation) ||
        clt_sticky_error_any() || clt_unlikely(!is_plain(options)) ||
        clt_unlikely(!is_sound(&global)) || clt_unlikely(!are_held(arguments)) ||
        !clt_is_direct(LAUNCH))
        return run_in_full(queue, kernel, &global, options);

    clt_event *result = options->event;
    cl_event event = NULL;
    cl_int status = enqueue(CLT_DIRECT(clEnqueueNDRangeKernel), queue.id, kernel.id, &global, NULL,
                            options, 0, NULL, result ? &event : NULL);
    if (clt_likely(status == CL_SUCCESS)) {
        if (!result)
            return CL_SUCCESS;
        uint64_t generation =
            clt_quick_create_owned_event(CLT_CALL(LAUNCH), event, queue.id, arguments->label);
        *result = (clt_event){event, generation};
        if (clt_likely(generation))
            return CL_SUCCESS;
    }
    return end_in_full(queue, kernel, result, event, status);
}
