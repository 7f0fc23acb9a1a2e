/* SVM and USM. Freed blocks are kept, so that their addresses come back only when that is wanted.
 */
#include <uthash.h>
#include <utlist.h>

#include "tests/driver/driver.h"

struct block {
    void *pointer;
    unsigned size_class;
    struct object *object; /* NULL while it is free */
    struct block *next;
    UT_hash_handle hh;
};

static struct block *blocks;
static struct block *free_blocks[64];

static struct block *take_block(size_t size)
{
    unsigned size_class = 7;
    while ((size_t)1 << size_class < size)
        size_class++;
    struct block *block = settings.reuse ? free_blocks[size_class] : NULL;
    if (block) {
        free_blocks[size_class] = block->next;
        return block;
    }
    void *pointer = aligned_alloc(SUB_BUFFER_ALIGNMENT, (size_t)1 << size_class);
    if (!pointer)
        return NULL;
    block = allocate(sizeof *block);
    block->pointer = pointer;
    block->size_class = size_class;
    HASH_ADD_PTR(blocks, pointer, block);
    return block;
}

static void *allocate_shared(clt_kind kind, cl_context context, size_t size, cl_int *errcode_ret)
{
    if (size == 0 || size > LARGEST_ALLOCATION)
        return refuse(errcode_ret, CL_INVALID_BUFFER_SIZE);
    struct object *object = object_create(kind, context);
    object->memory.size = size;
    object->finalize = mapping_clear;

    driver_lock();
    struct block *block = take_block(size);
    if (block)
        block->object = object;
    driver_unlock();
    if (block)
        return block->pointer;
    object_drop(object);
    return refuse(errcode_ret, CL_OUT_OF_HOST_MEMORY);
}

static cl_int free_shared(void *pointer)
{
    if (!pointer)
        return CL_SUCCESS;
    struct block *block;
    driver_lock();
    HASH_FIND_PTR(blocks, &pointer, block);
    struct object *object = block ? block->object : NULL;
    if (object) {
        block->object = NULL;
        LL_PREPEND(free_blocks[block->size_class], block);
    }
    driver_unlock();
    return object ? object_release(object, CL_INVALID_VALUE) : call_stale(CL_INVALID_VALUE);
}

struct object *allocation_find(const void *pointer)
{
    struct block *block;
    driver_lock();
    HASH_FIND_PTR(blocks, &pointer, block);
    struct object *object = block ? block->object : NULL;
    driver_unlock();
    return object;
}

void *driver_clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    cl_int ignored;
    bool is_possible =
        (settings.svm_atomics || !(flags & CL_MEM_SVM_ATOMICS)) && !(alignment & (alignment - 1));
    return is_possible ? allocate_shared(CLT_SVM, context, size, &ignored) : NULL;
}

void driver_clSVMFree(cl_context context, void *pointer)
{
    free_shared(pointer);
}

typedef void (*free_callback)(cl_command_queue, cl_uint, void **, void *);

static void run_free_callback(struct callback *callback)
{
    ((free_callback)callback->function)((cl_command_queue)callback->object, callback->status,
                                        callback->detail, callback->user);
    free(callback->detail);
    object_drop(callback->object);
}

cl_int driver_clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void **pointers,
                               free_callback notify, void *user, EVENT_PARAMETERS)
{
    if (!pointers != (count == 0))
        return CL_INVALID_VALUE;
    if (!notify) {
        for (cl_uint i = 0; i < count; i++)
            free_shared(pointers[i]);
        return CL_SUCCESS;
    }
    struct callback callback = {.run = run_free_callback,
                                .function = (void (*)(void))notify,
                                .user = user,
                                .object = object_of(queue),
                                .detail = duplicate(pointers, count * sizeof *pointers),
                                .status = (cl_int)count};
    object_keep(callback.object);
    callback_post(duplicate(&callback, sizeof callback));
    return CL_SUCCESS;
}

cl_int driver_clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void *to,
                                 const void *from, size_t size, EVENT_PARAMETERS)
{
    if (!to || !from)
        return CL_INVALID_VALUE;
    memmove(to, from, size);
    return CL_SUCCESS;
}

cl_int driver_clEnqueueSVMMemFill(cl_command_queue queue, void *pointer, const void *pattern,
                                  size_t pattern_size, size_t size, EVENT_PARAMETERS)
{
    return fill_pattern(pointer, size, pattern, pattern_size);
}

/* Only mappings at the start of an allocation are counted. */
cl_int driver_clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags,
                              void *pointer, size_t size, EVENT_PARAMETERS)
{
    struct object *object = allocation_find(pointer);
    if (object)
        mapping_add(object, pointer);
    return pointer ? CL_SUCCESS : CL_INVALID_VALUE;
}

cl_int driver_clEnqueueSVMUnmap(cl_command_queue queue, void *pointer, EVENT_PARAMETERS)
{
    struct object *object = allocation_find(pointer);
    if (object)
        return mapping_remove(object, pointer);
    return pointer ? CL_SUCCESS : CL_INVALID_VALUE;
}

void *driver_clHostMemAllocINTEL(cl_context context, const cl_ulong *properties, size_t size,
                                 cl_uint alignment, cl_int *errcode_ret)
{
    return allocate_shared(CLT_USM, context, size, errcode_ret);
}

void *driver_clDeviceMemAllocINTEL(cl_context context, cl_device_id device,
                                   const cl_ulong *properties, size_t size, cl_uint alignment,
                                   cl_int *errcode_ret)
{
    return allocate_shared(CLT_USM, context, size, errcode_ret);
}

cl_int driver_clMemFreeINTEL(cl_context context, void *pointer)
{
    return free_shared(pointer);
}

SAME_AS(clSharedMemAllocINTEL, clDeviceMemAllocINTEL);
SAME_AS(clMemBlockingFreeINTEL, clMemFreeINTEL);
SAME_AS(clEnqueueMemcpyINTEL, clEnqueueSVMMemcpy);
SAME_AS(clEnqueueMemFillINTEL, clEnqueueSVMMemFill);
SAME_AS(clSVMAllocARM, clSVMAlloc);
SAME_AS(clSVMFreeARM, clSVMFree);
SAME_AS(clEnqueueSVMFreeARM, clEnqueueSVMFree);
SAME_AS(clEnqueueSVMMemcpyARM, clEnqueueSVMMemcpy);
SAME_AS(clEnqueueSVMMemFillARM, clEnqueueSVMMemFill);
SAME_AS(clEnqueueSVMMapARM, clEnqueueSVMMap);
SAME_AS(clEnqueueSVMUnmapARM, clEnqueueSVMUnmap);
