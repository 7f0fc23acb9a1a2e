/* Kernel launches. */
#include "wrappers/objects/arguments/set.h"
#include "wrappers/objects/commands/range.h"
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/command.h"

#define LAUNCH CLT_FN_clEnqueueNDRangeKernel

static cl_int check_released(clt_kernel kernel)
{
    int released = clt_api_released_argument(CLT_CALL(LAUNCH), kernel.id);
    return released < 0
               ? CL_SUCCESS
               : clt_fail_quietly(CL_INVALID_KERNEL_ARGS, LAUNCH,
                                  "argument %d has been released since it was set: set it again",
                                  released);
}

static cl_int check_sticky_arguments(clt_kernel kernel)
{
    const struct clt_record *record = clt_id_record(kernel.generation);
    clt_object_id argument;
    for (unsigned index = 0; (argument = clt_kernel_next_object(record, &index)); index++)
        CLT_TRY(clt_sticky_error_check(argument));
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
    clt_object_id argument;
    for (unsigned index = 0; record && (argument = clt_kernel_next_object(record, &index));
         index++) {
        if (clt_id_is_held(argument) && may_be_written(clt_object_at(argument)))
            clt_sticky_error_mark(argument, queue.generation);
    }
}

/* With `are_fresh`, the kernel is held, and every argument has just been set. */
static CLT_ALWAYS_INLINE cl_int enqueue(struct clt_command *command, clt_kernel kernel,
                                        const clt_range *global, const clt_run_options *options,
                                        bool are_fresh)
{
    if (!are_fresh)
        CLT_TRY(CLT_USE(kernel, LAUNCH));
    bool may_be_marked = clt_sticky_error_any();
    if (may_be_marked)
        CLT_TRY(clt_sticky_error_raise(kernel.generation));
    if (!are_fresh)
        CLT_TRY(check_released(kernel));
    if (may_be_marked)
        CLT_TRY(check_sticky_arguments(kernel));
    CLT_TRY(clt_range_check(global, LAUNCH));
    const size_t *offset = NULL;
    if (options->offset[0] | options->offset[1] | options->offset[2]) {
        CLT_TRY(clt_command_need(command, 1, 1));
        offset = options->offset;
    }
    size_t local[3];
    const size_t *group = NULL;
    if (options->local[0]) {
        group = local;
        for (int i = 0; i < 3; i++)
            local[i] = options->local[i] ? options->local[i] : 1;
    }
    return clt_driver(clEnqueueNDRangeKernel(command->queue.id, kernel.id,
                                             (cl_uint)global->dimensions, offset, global->size,
                                             group, CLT_EVENTS_OF(command)),
                      LAUNCH);
}

static CLT_ALWAYS_INLINE cl_int run(clt_queue queue, clt_kernel kernel, const clt_range *global,
                                    const clt_run_options *options, bool are_fresh)
{
    static const clt_run_options defaults;
    options = options ? options : &defaults;
    struct clt_command command;
    cl_int status = CLT_COMMAND_BEGIN(&command, queue, LAUNCH, options);
    status = clt_command_end(
        &command, status ? status : enqueue(&command, kernel, global, options, are_fresh));
    if (status != CL_SUCCESS)
        mark_outputs(kernel, queue);
    return status;
}

cl_int clt_queue_run(clt_queue queue, clt_kernel kernel, clt_range global,
                     const clt_run_options *options)
{
    return run(queue, kernel, &global, options, false);
}

cl_int clt_queue_launch_list(clt_queue queue, clt_kernel kernel, clt_range global,
                             const clt_run_options *options, clt_arg_list arguments)
{
    if (clt_unlikely(!clt_held(kernel.id, kernel.generation)))
        return clt_queue_run(queue, kernel, global, options);
    /* A failure here stays with the kernel, and so fails the launch as any other would. */
    clt_arguments_set(kernel, arguments, true);
    /* Twice, so that the compiler can leave out all that concerns the options. */
    return options ? run(queue, kernel, &global, options, true)
                   : run(queue, kernel, &global, NULL, true);
}
