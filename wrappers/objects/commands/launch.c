/* Kernel launches. */
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/command.h"

#define LAUNCH CLT_FN_clEnqueueNDRangeKernel

static cl_int check_arguments(clt_kernel kernel)
{
    int released = clt_api_released_argument(CLT_CALL(LAUNCH), kernel.id);
    if (released >= 0)
        return clt_fail_quietly(CL_INVALID_KERNEL_ARGS, LAUNCH,
                                "argument %d has been released since it was set: set it again",
                                released);
    if (!clt_sticky_error_any())
        return CL_SUCCESS;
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

static cl_int launch(struct clt_command *command, clt_kernel kernel, const clt_range *global,
                     const clt_run_options *options)
{
    CLT_TRY(CLT_USE(kernel, LAUNCH));
    CLT_TRY(clt_sticky_error_check(kernel.generation));
    CLT_TRY(check_arguments(kernel));
    if (global->dimensions - 1 >= 3 ||
        (global->size[0] | global->size[1] | global->size[2]) > PTRDIFF_MAX)
        return clt_fail(CL_INVALID_GLOBAL_WORK_SIZE, LAUNCH,
                        "the range needs one to three sizes, none of them negative");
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

cl_int clt_queue_run(clt_queue queue, clt_kernel kernel, clt_range global,
                     const clt_run_options *options)
{
    static const clt_run_options defaults;
    options = options ? options : &defaults;
    struct clt_command command;
    cl_int status = CLT_COMMAND_BEGIN(&command, queue, LAUNCH, options);
    status =
        clt_command_end(&command, status ? status : launch(&command, kernel, &global, options));
    if (status != CL_SUCCESS)
        mark_outputs(kernel, queue);
    return status;
}
