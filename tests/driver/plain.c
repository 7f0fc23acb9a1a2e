/* Objects of extensions, which have a lifetime here and little else. */
#include "tests/driver/driver.h"

#define SHARED_IMAGE_SIDE 16

void *plain_create(clt_kind kind, const void *parents, unsigned count, size_t bytes,
                   cl_int *errcode_ret)
{
    if (count == 0)
        return refuse(errcode_ret, CL_INVALID_VALUE);
    void *parent = *(void *const *)parents;
    if (kind == CLT_IMAGE)
        return driver_clCreateImage2D(parent, 0, &(cl_image_format){CL_RGBA, CL_UNORM_INT8},
                                      SHARED_IMAGE_SIDE, SHARED_IMAGE_SIDE, 0, NULL, errcode_ret);
    if (kind == CLT_BUFFER)
        return memory_create(kind, parent, 0, bytes ? bytes : 4096, NULL, errcode_ret);
    struct object *object = object_create(kind, parent);
    object_set_members(object, parents, count);
    return object;
}

cl_int plain_answer(struct query query, void *handle, bool count_wanted, clt_kind ancestor)
{
    if (count_wanted)
        return answer_uint(query, object_of(handle)->references);
    void *found = object_ancestor(handle, ancestor);
    return found ? answer_handle(query, found) : CL_INVALID_VALUE;
}

cl_int driver_clEnqueueCommandBufferKHR(cl_uint count, cl_command_queue *queues,
                                        cl_command_buffer_khr commands, EVENT_PARAMETERS)
{
    cl_command_queue queue = count > 0 ? queues[0] : object_ancestor(commands, CLT_QUEUE);
    event_for_command(queue, EXTENSION_COMMAND, wait_count, wait_list, event);
    return CL_SUCCESS;
}

/* It only has to differ from the others. */
static cl_mutable_command_khr new_command(void)
{
    static uintptr_t count;
    return (cl_mutable_command_khr)__atomic_add_fetch(&count, 1, __ATOMIC_RELAXED);
}

cl_int driver_clCommandNDRangeKernelKHR(cl_command_buffer_khr commands, cl_command_queue queue,
                                        const cl_ulong *properties, cl_kernel kernel,
                                        cl_uint dimensions, const size_t *offset,
                                        const size_t *global, const size_t *local,
                                        cl_uint wait_count, const cl_sync_point_khr *wait_list,
                                        cl_sync_point_khr *point, cl_mutable_command_khr *command)
{
    if (command)
        *command = new_command();
    return CL_SUCCESS;
}

cl_command_buffer_khr driver_clRemapCommandBufferKHR(cl_command_buffer_khr commands,
                                                     cl_bool automatic, cl_uint queue_count,
                                                     const cl_command_queue *queues, cl_uint count,
                                                     const cl_mutable_command_khr *handles,
                                                     cl_mutable_command_khr *new_handles,
                                                     cl_int *errcode_ret)
{
    for (cl_uint i = 0; new_handles && i < count; i++)
        new_handles[i] = new_command();
    return plain_create(CLT_COMMAND_BUFFER, queues, queue_count, 0, errcode_ret);
}
