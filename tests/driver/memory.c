/* Buffers, sub-buffers and pipes, the host memory behind them, and their mappings. */
#include <utlist.h>

#include "tests/driver/driver.h"

#define HOST_POINTER_FLAGS (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)

static bool shares_parent_memory(const struct object *object)
{
    return object->parent->kind != CLT_CONTEXT;
}

char *memory_bytes(struct object *object)
{
    struct memory *memory = &object->memory;
    if (shares_parent_memory(object))
        return memory_bytes(object->parent) + memory->origin;
    if (memory->host)
        return memory->host;
    if (!memory->storage) {
        char *none = NULL;
        char *fresh = allocate(memory->size);
        if (!atomic_compare_exchange_strong(&memory->storage, &none, fresh))
            free(fresh);
    }
    return memory->storage;
}

static void finalize_memory(struct object *object)
{
    mapping_clear(object);
    free(object->memory.storage);
}

struct object *memory_create(clt_kind kind, void *parent, cl_mem_flags flags, size_t size,
                             void *host, cl_int *errcode_ret)
{
    if (size == 0 || size > LARGEST_ALLOCATION)
        return refuse(errcode_ret, CL_INVALID_BUFFER_SIZE);
    if (!host != !(flags & HOST_POINTER_FLAGS))
        return refuse(errcode_ret, CL_INVALID_HOST_PTR);
    if ((flags & HOST_POINTER_FLAGS) == HOST_POINTER_FLAGS)
        return refuse(errcode_ret, CL_INVALID_VALUE);

    struct object *object = object_create(kind, parent);
    object->finalize = finalize_memory;
    object->memory.type = kind == CLT_PIPE ? CL_MEM_OBJECT_PIPE : CL_MEM_OBJECT_BUFFER;
    object->memory.flags = flags ? flags : CL_MEM_READ_WRITE;
    object->memory.size = size;
    if (flags & CL_MEM_USE_HOST_PTR)
        object->memory.host = host;
    else if (host)
        memcpy(memory_bytes(object), host, size);
    return object;
}

cl_mem driver_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                             cl_int *errcode_ret)
{
    return (cl_mem)memory_create(CLT_BUFFER, context, flags, size, host, errcode_ret);
}

cl_mem driver_clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                           cl_mem_flags flags, size_t size, void *host,
                                           cl_int *errcode_ret)
{
    return driver_clCreateBuffer(context, flags, size, host, errcode_ret);
}

cl_mem driver_clCreateSubBuffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *description, cl_int *errcode_ret)
{
    struct object *parent = object_of(handle);
    const cl_buffer_region *region = description;
    if (parent->kind != CLT_BUFFER)
        return refuse(errcode_ret, CL_INVALID_MEM_OBJECT);
    if (type != CL_BUFFER_CREATE_TYPE_REGION || !region || (flags & HOST_POINTER_FLAGS) ||
        region->origin > parent->memory.size || region->size > parent->memory.size - region->origin)
        return refuse(errcode_ret, CL_INVALID_VALUE);
    if (region->origin % SUB_BUFFER_ALIGNMENT != 0)
        return refuse(errcode_ret, CL_MISALIGNED_SUB_BUFFER_OFFSET);

    struct object *object =
        memory_create(CLT_SUB_BUFFER, parent, flags, region->size, NULL, errcode_ret);
    if (object) {
        object->memory.origin = region->origin;
        object->memory.flags |= parent->memory.flags & HOST_POINTER_FLAGS;
        if (parent->memory.host)
            object->memory.host = (char *)parent->memory.host + region->origin;
    }
    return (cl_mem)object;
}

cl_mem driver_clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_size,
                           cl_uint packets, const cl_pipe_properties *properties,
                           cl_int *errcode_ret)
{
    size_t size = (size_t)packet_size * packets;
    struct object *object = memory_create(CLT_PIPE, context, flags, size, NULL, errcode_ret);
    if (object)
        object->memory.element_size = packet_size;
    return (cl_mem)object;
}

cl_int driver_clGetPipeInfo(cl_mem handle, cl_pipe_info name, size_t size, void *value,
                            size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    const struct memory *memory = &object_of(handle)->memory;
    if (object_of(handle)->kind != CLT_PIPE)
        return CL_INVALID_MEM_OBJECT;
    if (name == CL_PIPE_PACKET_SIZE)
        return answer_uint(query, memory->element_size);
    if (name == CL_PIPE_MAX_PACKETS)
        return answer_uint(query, memory->size / memory->element_size);
    return CL_INVALID_VALUE;
}

static cl_uint mapping_count(const struct object *object)
{
    const struct mapping *mapping;
    cl_uint count;
    driver_lock();
    LL_COUNT(object->memory.mappings, mapping, count);
    driver_unlock();
    return count;
}

cl_int driver_clGetMemObjectInfo(cl_mem handle, cl_mem_info name, size_t size, void *value,
                                 size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    struct object *object = object_of(handle);
    switch (name) {
    case CL_MEM_TYPE:
        return answer_uint(query, object->memory.type);
    case CL_MEM_FLAGS:
        return answer_ulong(query, object->memory.flags);
    case CL_MEM_SIZE:
        return answer_ulong(query, object->memory.size);
    case CL_MEM_OFFSET:
        return answer_ulong(query, object->memory.origin);
    case CL_MEM_HOST_PTR:
        return answer_handle(query, object->memory.host);
    case CL_MEM_MAP_COUNT:
        return answer_uint(query, mapping_count(object));
    case CL_MEM_REFERENCE_COUNT:
        return answer_uint(query, object->references);
    case CL_MEM_CONTEXT:
        return answer_handle(query, object_ancestor(object, CLT_CONTEXT));
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return answer_handle(query, shares_parent_memory(object) ? object->parent : NULL);
    case CL_MEM_USES_SVM_POINTER:
        return answer_uint(query, CL_FALSE);
    default:
        return CL_INVALID_VALUE;
    }
}

void mapping_add(struct object *object, void *pointer)
{
    struct mapping *mapping = allocate(sizeof *mapping);
    mapping->pointer = pointer;
    driver_lock();
    LL_PREPEND(object->memory.mappings, mapping);
    driver_unlock();
    live_objects[CLT_MAPPING]++;
}

cl_int mapping_remove(struct object *object, void *pointer)
{
    struct mapping *mapping;
    driver_lock();
    LL_SEARCH_SCALAR(object->memory.mappings, mapping, pointer, pointer);
    if (mapping)
        LL_DELETE(object->memory.mappings, mapping);
    driver_unlock();
    if (!mapping)
        return call_stale(CL_INVALID_VALUE);
    free(mapping);
    live_objects[CLT_MAPPING]--;
    return CL_SUCCESS;
}

void mapping_clear(struct object *object)
{
    struct mapping *mapping, *following;
    LL_FOREACH_SAFE (object->memory.mappings, mapping, following) {
        free(mapping);
        live_objects[CLT_MAPPING]--;
    }
}

SAME_AS(clCreateBufferWithPropertiesINTEL, clCreateBufferWithProperties);
