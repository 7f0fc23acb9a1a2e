/* The calls that give a kernel more than one object: execution info, recording and updates. */
#include "registry/checks/handles.h"
#include "registry/lifetime/command_buffer.h"
#include "registry/lifetime/kernel.h"
#include "wrappers/intercept/calls/special_calls.h"

/* The structs of cl_khr_command_buffer_mutable_dispatch, which installed headers have in one form.
 */

enum {
    DISPATCH_CONFIG = 0,
    EARLIER_BASE_CONFIG = 0,
};

struct new_argument {
    cl_uint index;
    size_t size;
    const void *value;
};

struct config {
    const void *command;
    cl_uint argument_count, pointer_count, info_count, dimensions;
    const struct new_argument *arguments, *pointers;
    const struct clt_exec_info *infos;
    const size_t *offset, *global_size, *local_size;
};

struct earlier_config {
    cl_uint type;
    const void *next;
    struct config config;
};

struct earlier_base {
    cl_uint type;
    const void *next;
    cl_uint count;
    const struct earlier_config *configs;
};

cl_int clt_forward_set_exec_info(struct clt_call call, unsigned slot, cl_kernel kernel,
                                 cl_uint name, size_t size, const void *value)
{
    struct clt_exec_info info = {name, size, value};
    struct clt_arguments *arguments = clt_kernel_arguments(clt_thread_state_peek(), kernel);
    cl_int status = arguments ? clt_check_exec_info(call, arguments, info) : CL_SUCCESS;
    if (status == CL_SUCCESS)
        status = ((clt_pointer_clSetKernelExecInfo)clt_next(slot, call.function))(kernel, name,
                                                                                  size, value);
    if (status == CL_SUCCESS && arguments)
        clt_track_exec_info(call, arguments, info);
    return status;
}

cl_int clt_forward_record_launch(struct clt_call call, unsigned slot,
                                 cl_command_buffer_khr commands, cl_command_queue queue,
                                 const cl_ulong *properties, cl_kernel kernel, cl_uint dimensions,
                                 const size_t *offset, const size_t *global_size,
                                 const size_t *local_size, cl_uint wait_count,
                                 const cl_sync_point_khr *wait_list, cl_sync_point_khr *sync_point,
                                 cl_mutable_command_khr *command)
{
    cl_int status = clt_track_launch(clt_thread_state_peek(), call, kernel).refusal;
    if (status == CL_SUCCESS)
        status = CLT_NEXT(slot, clCommandNDRangeKernelKHR)(
            commands, queue, properties, kernel, dimensions, offset, global_size, local_size,
            wait_count, wait_list, sync_point, command);
    if (status == CL_SUCCESS)
        clt_track_recorded_launch(call, commands, kernel, command ? *command : NULL);
    return status;
}

/* An update is walked twice: to check it, and once the driver has accepted it, to record it. */
struct update {
    struct clt_call call;
    const void *commands;
    bool is_accepted;
    cl_int refusal;
};

static void note_error(struct update *update, cl_int error)
{
    update->refusal = update->refusal ? update->refusal : error;
}

static void visit_arguments(struct update *update, struct clt_arguments *arguments,
                            const struct new_argument *list, cl_uint count, bool are_pointers)
{
    for (cl_uint i = 0; list && i < count; i++) {
        unsigned index = list[i].index;
        const void *value =
            are_pointers ? list[i].value : clt_handle_in(list[i].value, list[i].size);
        if (update->is_accepted) {
            clt_object_id id = clt_argument_object(arguments, index, value, are_pointers);
            clt_argument_store(clt_arguments_slot(arguments, index, id), id);
        } else {
            note_error(update,
                       clt_check_argument(update->call, arguments, index, value, are_pointers));
        }
    }
}

static void visit_config(struct update *update, const struct config *config)
{
    struct clt_arguments *arguments = clt_recorded_arguments(update->commands, config->command);
    if (!arguments)
        return;
    visit_arguments(update, arguments, config->arguments, config->argument_count, false);
    visit_arguments(update, arguments, config->pointers, config->pointer_count, true);
    for (cl_uint i = 0; config->infos && i < config->info_count; i++) {
        if (update->is_accepted)
            clt_track_exec_info(update->call, arguments, config->infos[i]);
        else
            note_error(update, clt_check_exec_info(update->call, arguments, config->infos[i]));
    }
}

static void visit_configs(struct update *update, cl_uint count, const cl_uint *types,
                          const void *const *configs)
{
    for (cl_uint i = 0; types && configs && i < count; i++) {
        if (types[i] == DISPATCH_CONFIG && configs[i])
            visit_config(update, configs[i]);
        else if (update->is_accepted)
            clt_track_unseen_updates();
    }
}

static void visit_earlier(struct update *update, const struct earlier_base *base)
{
    if (!base || base->type != EARLIER_BASE_CONFIG)
        return;
    for (cl_uint i = 0; base->configs && i < base->count; i++)
        visit_config(update, &base->configs[i].config);
    if (base->next && update->is_accepted)
        clt_track_unseen_updates();
}

cl_int clt_forward_update_commands(struct clt_call call, unsigned slot,
                                   cl_command_buffer_khr commands, cl_uint count,
                                   const cl_uint *types, const void **configs)
{
    bool is_earlier = slot >= CLT_FIRST_EARLIER_SLOT;
    const struct earlier_base *base = is_earlier ? (const void *)configs : NULL;
    struct update update = {call, .commands = commands};
    visit_earlier(&update, base);
    visit_configs(&update, count, types, configs);
    if (update.refusal)
        return update.refusal;

    clt_pointer next = clt_next(slot, call.function);
    cl_int status = is_earlier ? ((clt_earlier_clUpdateMutableCommandsKHR)next)(commands, configs)
                               : ((clt_pointer_clUpdateMutableCommandsKHR)next)(commands, count,
                                                                                types, configs);
    if (status != CL_SUCCESS)
        return status;
    update.is_accepted = true;
    visit_earlier(&update, base);
    visit_configs(&update, count, types, configs);
    return status;
}
