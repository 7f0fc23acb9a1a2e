/*
 * The baseline: the tracker that one would write first. It keeps reference counts in uthash under
 * one mutex, with no stacks and no parents, and covers just the calls that the workloads make.
 */
#include <pthread.h>
#include <stdbool.h>
#include <uthash.h>

#include "layer.h"

struct entry {
    const void *handle;
    unsigned references;
    UT_hash_handle hh;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct entry *entries;

static void *add(void *handle)
{
    struct entry *entry = handle ? malloc(sizeof *entry) : NULL;
    if (entry) {
        *entry = (struct entry){.handle = handle, .references = 1};
        pthread_mutex_lock(&lock);
        HASH_ADD_PTR(entries, handle, entry);
        pthread_mutex_unlock(&lock);
    }
    return handle;
}

/* Adds `change` to the references of `handle`, and says whether it was known. */
static bool count(const void *handle, int change)
{
    struct entry *entry;
    pthread_mutex_lock(&lock);
    HASH_FIND_PTR(entries, &handle, entry);
    bool is_known = entry != NULL;
    bool is_gone = is_known && change != 0 && (entry->references += change) == 0;
    if (is_gone)
        HASH_DEL(entries, entry);
    pthread_mutex_unlock(&lock);
    if (is_gone)
        free(entry);
    return is_known;
}

static bool is_live(const void *handle)
{
    return count(handle, 0);
}

static void *refuse(cl_int *status, cl_int code)
{
    if (status)
        *status = code;
    return NULL;
}

static cl_context create_context(const cl_context_properties *properties, cl_uint device_count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *user, cl_int *status)
{
    return add(
        layer_target.clCreateContext(properties, device_count, devices, notify, user, status));
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *status)
{
    return add(layer_target.clCreateCommandQueue(context, device, properties, status));
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status)
{
    return add(layer_target.clCreateKernel(program, name, status));
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status)
{
    if (!is_live(context))
        return refuse(status, CL_INVALID_CONTEXT);
    return add(layer_target.clCreateBuffer(context, flags, size, host, status));
}

static cl_mem create_sub_buffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *status)
{
    if (!is_live(buffer))
        return refuse(status, CL_INVALID_MEM_OBJECT);
    return add(layer_target.clCreateSubBuffer(buffer, flags, type, region, status));
}

static cl_int retain_memory(cl_mem memory)
{
    return count(memory, 1) ? layer_target.clRetainMemObject(memory) : CL_INVALID_MEM_OBJECT;
}

static cl_int release_memory(cl_mem memory)
{
    return count(memory, -1) ? layer_target.clReleaseMemObject(memory) : CL_INVALID_MEM_OBJECT;
}

static cl_int release_event(cl_event event)
{
    return count(event, -1) ? layer_target.clReleaseEvent(event) : CL_INVALID_EVENT;
}

static cl_int get_memory_info(cl_mem memory, cl_mem_info name, size_t capacity, void *value,
                              size_t *size)
{
    if (!is_live(memory))
        return CL_INVALID_MEM_OBJECT;
    return layer_target.clGetMemObjectInfo(memory, name, capacity, value, size);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (!is_live(kernel))
        return CL_INVALID_KERNEL;
    return layer_target.clSetKernelArg(kernel, index, size, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local,
                     cl_uint wait_count, const cl_event *wait_list, cl_event *event)
{
    if (!is_live(queue))
        return CL_INVALID_COMMAND_QUEUE;
    if (!is_live(kernel))
        return CL_INVALID_KERNEL;
    cl_int status = layer_target.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                        local, wait_count, wait_list, event);
    if (status == CL_SUCCESS && event)
        add(*event);
    return status;
}

void layer_override(cl_icd_dispatch *table)
{
    table->clCreateContext = create_context;
    table->clCreateCommandQueue = create_queue;
    table->clCreateKernel = create_kernel;
    table->clCreateBuffer = create_buffer;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clRetainMemObject = retain_memory;
    table->clReleaseMemObject = release_memory;
    table->clReleaseEvent = release_event;
    table->clGetMemObjectInfo = get_memory_info;
    table->clSetKernelArg = set_argument;
    table->clEnqueueNDRangeKernel = launch;
}
