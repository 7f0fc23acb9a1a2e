/* Wait lists, and the end of a command. */
#include "wrappers/objects/support/command.h"

#include "core/alloc.h"
#include "wrappers/objects/support/view.h"

#define SHARES(type, field) (offsetof(type, field) == offsetof(struct clt_common_options, field))
#define STARTS_AS_A_COMMAND(type)                                                                  \
    _Static_assert(SHARES(type, wait) && SHARES(type, wait_count) && SHARES(type, event),          \
                   #type " must start as the options of every command do")

STARTS_AS_A_COMMAND(clt_command_options);
STARTS_AS_A_COMMAND(clt_run_options);
STARTS_AS_A_COMMAND(clt_transfer_options);
STARTS_AS_A_COMMAND(clt_region_options);

cl_int clt_wait_list_open(struct clt_wait_list *list, const clt_event *events, size_t count,
                          enum clt_function function)
{
    list->count = 0;
    list->handles = NULL;
    if ((count && !events) || count > UINT32_MAX)
        return clt_fail(CL_INVALID_EVENT_WAIT_LIST, function,
                        "there is no list of %zu events at %p", count, (const void *)events);
    for (size_t i = 0; i < count; i++) {
        if (clt_is_empty(events[i].id, events[i].generation))
            continue;
        CLT_TRY(CLT_USE(events[i], function));
        if (!list->handles)
            list->handles =
                count <= CLT_FEW_EVENTS ? list->few : clt_alloc(count * sizeof *list->handles);
        if (!list->handles)
            return clt_fail_for_memory(function);
        list->handles[list->count++] = events[i].id;
    }
    return CL_SUCCESS;
}

void clt_wait_list_close(struct clt_wait_list *list)
{
    if (list->handles && list->handles != list->few)
        clt_free(list->handles);
}

cl_int clt_wait_list_check(const struct clt_wait_list *list, enum clt_function function,
                           bool has_failed)
{
    __typeof__(clt_fail) *fail = has_failed ? clt_fail_quietly : clt_fail;
    for (cl_uint i = 0; i < list->count; i++) {
        cl_int status = CL_COMPLETE;
        CLT_TRY(clt_driver(clGetEventInfo(list->handles[i], CL_EVENT_COMMAND_EXECUTION_STATUS,
                                          sizeof status, &status, NULL),
                           CLT_FN_clGetEventInfo));
        if (status >= CL_COMPLETE)
            continue;
        status = fail(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, function,
                      "an event that was waited for ended with status %d (%s)", status,
                      clt_error_name(status));
        clt_object_id event = clt_api_find(list->handles[i], CLT_TYPE_EVENT);
        clt_object_id queue = clt_ancestor_at(event, CLT_QUEUE);
        if (queue)
            clt_sticky_error_mark(queue, 0);
        return status;
    }
    return CL_SUCCESS;
}

cl_int clt_command_settle(struct clt_command *command, cl_int status)
{
    clt_event *result = command->result;
    if (status == CL_SUCCESS && result) {
        *result = CLT_AS(clt_event, clt_own(CLT_EVENT, command->event, status, command->function));
        status = result->id ? CL_SUCCESS : clt_failure_code();
    } else if (result) {
        *result = (clt_event){0};
    }
    /* Some drivers report success for a blocking command whose wait list failed. */
    if (status == CL_SUCCESS && command->blocks)
        status = clt_wait_list_check(&command->wait, command->function, false);
    clt_wait_list_close(&command->wait);
    if (clt_likely(status == CL_SUCCESS))
        return status;
    if (result)
        *result = CLT_AS(clt_event, clt_keep_if(CLT_OBJECT(*result), status));
    if (clt_is_held(command->queue))
        clt_sticky_error_mark(command->queue.generation, 0);
    return status;
}

cl_int clt_command_end_writing(struct clt_command *command, cl_int status, clt_object target)
{
    status = clt_command_end(command, status);
    if (status != CL_SUCCESS && clt_is_held(target)) {
        if (!clt_is_recorded(target.generation))
            clt_view_open(&target, NULL);
        clt_sticky_error_mark(target.generation, command->queue.generation);
    }
    return status;
}

/* A sub-buffer has host memory of its own only if it was made from a view. */
static void *host_at(clt_object_id object_id)
{
    struct clt_object_state *state = clt_object_state_peek(object_id);
    void *host = state ? clt_load_acquire(state->host) : NULL;
    if (host || clt_kind_at(object_id) != CLT_SUB_BUFFER || !clt_parent_at(object_id))
        return host;
    char *whole = host_at(clt_parent_at(object_id));
    return whole ? whole + clt_load(clt_id_record(object_id)->origin) : NULL;
}

cl_int clt_memory_open(struct clt_memory *memory, clt_object object, enum clt_function function)
{
    *memory = (struct clt_memory){.object = object};
    CLT_TRY(clt_object_open(&memory->object, function, CLT_INTENT_USE));
    memory->size = clt_bytes_at(memory->object.generation);
    if (clt_is_recorded(object.generation))
        memory->host = host_at(object.generation);
    else
        clt_view_open(&object, &memory->host);
    return CL_SUCCESS;
}

cl_int clt_command_lacks_host(const struct clt_command *command, const struct clt_memory *memory)
{
    return clt_fail(CL_INVALID_VALUE, command->function,
                    "the %s has no host memory: set `host` in the options",
                    clt_kind_name(memory->object.kind));
}
