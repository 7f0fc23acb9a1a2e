/* Counts the object API's mappings, and ends them. */
#include "wrappers/objects/commands/mapping.h"

#include "wrappers/objects/support/command.h"

static enum clt_function unmap_function(clt_object memory)
{
    return memory.kind == CLT_SVM ? CLT_FN_clEnqueueSVMUnmap : CLT_FN_clEnqueueUnmapMemObject;
}

static const void *key_of(clt_object memory, void *pointer)
{
    return (const void *)(uintptr_t)clt_mapping_key(memory.generation, (uintptr_t)pointer);
}

/* Unlike other objects, a mapping with one reference may gain another from any thread. */
void clt_mapping_own(clt_object memory, void *pointer)
{
    clt_objects_lock();
    clt_api_take(key_of(memory, pointer));
    clt_objects_unlock();
}

cl_int clt_mapping_end(cl_command_queue queue, clt_object memory, void *pointer, cl_uint wait_count,
                       const cl_event *wait, cl_event *event)
{
    enum clt_function function = unmap_function(memory);
    clt_object_id mapping = clt_api_find(key_of(memory, pointer), CLT_TYPE_MAPPING);
    if (!mapping && !(clt_load(clt_ledger->gaps) & CLT_GAPS_HIDING_OBJECTS)) {
        /* This reports a pointer that was unmapped before. */
        clt_track_release_end(clt_track_unmap_begin(CLT_CALL(function), memory.id, pointer), false);
        return clt_fail(CL_INVALID_VALUE, function, "%p is not a mapping of this %s", pointer,
                        clt_kind_name(memory.kind));
    }
    clt_objects_lock();
    bool was_owned = mapping && clt_api_drop(mapping) != CLT_DROP_NONE;
    clt_objects_unlock();
    cl_int status =
        memory.kind == CLT_SVM
            ? clEnqueueSVMUnmap(queue, pointer, wait_count, wait, event)
            : clEnqueueUnmapMemObject(queue, memory.id, pointer, wait_count, wait, event);
    if (status != CL_SUCCESS && was_owned)
        clt_mapping_own(memory, pointer);
    return clt_driver(status, function);
}

/* After a failure only the mapping matters: there is no waiting, no event and no new error. */
static cl_int unmap_anyway(clt_queue queue, clt_object memory, void *pointer)
{
    struct clt_failure *cause = clt_failure_save();
    if (pointer && clt_is_held(queue) &&
        clt_object_open(&memory, unmap_function(memory), CLT_INTENT_ASK) == CL_SUCCESS)
        clt_mapping_end(queue.id, memory, pointer, 0, NULL, NULL);
    return clt_failure_restore(cause);
}

static cl_int unmap(struct clt_command *command, clt_object memory, void *pointer)
{
    CLT_TRY(clt_object_open(&memory, command->function, CLT_INTENT_USE));
    return clt_mapping_end(command->queue.id, memory, pointer, CLT_EVENTS_OF(command));
}

cl_int clt_queue_unmap_object(clt_queue queue, clt_object memory, void *pointer,
                              const clt_command_options *options)
{
    struct clt_command command;
    if (CLT_COMMAND_BEGIN(&command, queue, unmap_function(memory), options) != CL_SUCCESS)
        return clt_command_end(&command, unmap_anyway(queue, memory, pointer));
    return clt_command_end(&command, unmap(&command, memory, pointer));
}
