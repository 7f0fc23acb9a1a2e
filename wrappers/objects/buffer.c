/* Buffers, their host memory, and sub-buffers. */
#include "wrappers/objects/buffer.h"

#include <cltrack/registry.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/alloc.h"
#include "wrappers/intercept/failures/memory_rules.h"
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/command.h"
#include "wrappers/objects/support/view.h"

cl_int clt_validate_host(cl_mem_flags flags, const void *host, enum clt_function function)
{
    if (host || !(flags & CLT_HOST_POINTER_FLAGS))
        return CL_SUCCESS;
    char text[CLT_RULE_TEXT_SIZE];
    cl_int status = clt_judge_host_pointer(&(struct clt_line){text, sizeof text}, flags, host);
    return clt_fail(status, function, "%s: pass some, or drop the flag", text);
}

clt_object clt_with_host(clt_object memory, void *host, enum clt_function function)
{
    return memory.id
               ? clt_keep_if(memory, clt_object_state_set_host(memory.generation, host, function))
               : memory;
}

static cl_int check_new(clt_context context, size_t size)
{
    CLT_TRY(CLT_USE(context, CLT_FN_clCreateBuffer));
    if (size == 0 || size > PTRDIFF_MAX)
        return clt_fail(CL_INVALID_BUFFER_SIZE, CLT_FN_clCreateBuffer,
                        "a buffer cannot have %td bytes", (ptrdiff_t)size);
    return CL_SUCCESS;
}

static clt_object create(clt_context context, cl_mem_flags flags, size_t size, void *host)
{
    cl_int status;
    cl_mem handle = clCreateBuffer(context.id, flags, size,
                                   flags & CLT_HOST_POINTER_FLAGS ? host : NULL, &status);
    if (status == CL_SUCCESS)
        return clt_own(CLT_BUFFER, handle, status, CLT_FN_clCreateBuffer);
    clt_fail_quietly(status, CLT_FN_clCreateBuffer,
                     "the driver made no buffer of %zu bytes with flags %#lx", size,
                     (unsigned long)flags);
    return clt_failed();
}

clt_buffer clt_buffer_create(clt_context context, cl_mem_flags flags, size_t size, void *host)
{
    if (check_new(context, size) != CL_SUCCESS ||
        clt_validate_host(flags, host, CLT_FN_clCreateBuffer) != CL_SUCCESS)
        return CLT_FAILED(clt_buffer);
    return CLT_AS(clt_buffer,
                  clt_with_host(create(context, flags, size, host), host, CLT_FN_clCreateBuffer));
}

static void *allocate_host(clt_context context, size_t size)
{
    if (check_new(context, size) != CL_SUCCESS ||
        clt_context_need(context.generation, (clt_cl_version){1, 1},
                         CLT_FN_clSetMemObjectDestructorCallback) != CL_SUCCESS)
        return NULL;
    size_t alignment = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t needed = clt_context_alignment(context); alignment < needed;)
        alignment *= 2;
    void *host = clt_alloc_aligned(alignment, size);
    if (!host)
        clt_fail(CL_OUT_OF_HOST_MEMORY, CLT_FN_clCreateBuffer,
                 "there is no host memory for a buffer of %zu bytes", size);
    return host;
}

/* Only the driver knows when its last command on the buffer is over. */
static void CL_CALLBACK free_host(cl_mem buffer, void *host)
{
    (void)buffer;
    clt_free(host);
}

clt_buffer clt_buffer_allocate(clt_context context, cl_mem_flags flags, size_t size)
{
    void *host = allocate_host(context, size);
    clt_object buffer = host ? create(context, flags, size, host) : clt_failed();
    if (buffer.id) {
        cl_int status = clSetMemObjectDestructorCallback(buffer.id, free_host, host);
        buffer = clt_keep_if(buffer, clt_driver(status, CLT_FN_clSetMemObjectDestructorCallback));
    }
    if (!buffer.id) {
        clt_free(host);
        return CLT_AS(clt_buffer, buffer);
    }
    return CLT_AS(clt_buffer, clt_with_host(buffer, host, CLT_FN_clCreateBuffer));
}

static cl_int check_region(const struct clt_memory *parent, cl_buffer_region region)
{
    const enum clt_function function = CLT_FN_clCreateSubBuffer;
    clt_object_id object_id = parent->object.generation;
    CLT_TRY(clt_context_need(object_id, (clt_cl_version){1, 1}, function));
    size_t alignment = clt_context_facts_at(object_id, function)->alignment;
    char text[CLT_RULE_TEXT_SIZE];
    cl_int status = clt_judge_sub_buffer(&(struct clt_line){text, sizeof text}, region,
                                         clt_kind_at(object_id), parent->size, alignment);
    if (status == CL_SUCCESS)
        return status;
    return clt_fail(status, function,
                    "%s (an origin must be a multiple of %zu: see clt_context_alignment)", text,
                    alignment);
}

clt_buffer clt_buffer_sub(clt_buffer parent, cl_mem_flags flags, size_t origin, size_t size)
{
    const enum clt_function function = CLT_FN_clCreateSubBuffer;
    cl_buffer_region region = {origin, size};
    struct clt_memory whole;
    if (clt_memory_open(&whole, CLT_OBJECT(parent), function) != CL_SUCCESS ||
        check_region(&whole, region) != CL_SUCCESS)
        return CLT_FAILED(clt_buffer);
    cl_int status;
    cl_mem handle =
        clCreateSubBuffer(parent.id, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    bool from_view = !clt_is_recorded(parent.generation);
    return CLT_AS(clt_buffer,
                  clt_with_host(clt_own(CLT_BUFFER, handle, status, function),
                                from_view ? (char *)whole.host + origin : NULL, function));
}

clt_object clt_view_create(clt_object memory, void *host, const char *name)
{
    const struct clt_api_call call = {name, CLT_FN_clGetMemObjectInfo};
    if (clt_object_open(&memory, call.function, CLT_INTENT_USE) != CL_SUCCESS)
        return clt_failed();
    if (!host) {
        clt_fail_in(CL_INVALID_HOST_PTR, call, "a view needs host memory, and `host` is NULL");
        return clt_failed();
    }
    memory.generation = clt_view_add(memory.generation, host);
    if (memory.generation)
        return memory;
    clt_fail_in(CL_OUT_OF_HOST_MEMORY, call, "cltrack ran out of host memory");
    return clt_failed();
}

clt_buffer clt_buffer_clone_with(clt_buffer buffer, void *host)
{
    return CLT_AS(clt_buffer, clt_view_create(CLT_OBJECT(buffer), host, __func__));
}

static cl_int learn_host(clt_object_id whole)
{
    const enum clt_function function = CLT_FN_clGetMemObjectInfo;
    cl_mem handle = clt_object_at(whole).id;
    cl_mem_flags flags = 0;
    void *host = NULL;
    CLT_TRY(
        clt_driver(clGetMemObjectInfo(handle, CL_MEM_FLAGS, sizeof flags, &flags, NULL), function));
    if (flags & CL_MEM_USE_HOST_PTR)
        CLT_TRY(clt_driver(clGetMemObjectInfo(handle, CL_MEM_HOST_PTR, sizeof host, &host, NULL),
                           function));
    return clt_object_state_set_host(whole, host, function);
}

clt_buffer clt_buffer_wrap(cl_mem id)
{
    clt_object buffer = clt_wrap(CLT_BUFFER, id);
    clt_object_id whole = buffer.id ? clt_ancestor_at(buffer.generation, CLT_BUFFER) : 0;
    /* Raw code may have released a sub-buffer's parent, and this use is not its doing. */
    clt_disable_begin();
    cl_int status = whole ? learn_host(whole) : CL_SUCCESS;
    clt_disable_end();
    return CLT_AS(clt_buffer, status == CL_SUCCESS ? buffer : clt_failed());
}

static bool open_buffer(struct clt_memory *memory, clt_buffer buffer)
{
    return clt_memory_open(memory, CLT_OBJECT(buffer), CLT_FN_clGetMemObjectInfo) == CL_SUCCESS;
}

void *clt_buffer_host(clt_buffer buffer)
{
    struct clt_memory memory;
    return open_buffer(&memory, buffer) ? memory.host : NULL;
}

size_t clt_buffer_size(clt_buffer buffer)
{
    struct clt_memory memory;
    return open_buffer(&memory, buffer) ? memory.size : 0;
}

static size_t origin_at(clt_object_id object_id)
{
    return clt_load(clt_id_record(object_id)->origin);
}

size_t clt_buffer_origin(clt_buffer buffer)
{
    struct clt_memory memory;
    return open_buffer(&memory, buffer) ? origin_at(memory.object.generation) : SIZE_MAX;
}

clt_buffer clt_buffer_parent(clt_buffer buffer)
{
    struct clt_memory memory;
    if (!open_buffer(&memory, buffer))
        return CLT_FAILED(clt_buffer);
    clt_object_id object_id = memory.object.generation;
    bool is_sub = clt_kind_at(object_id) == CLT_SUB_BUFFER;
    return CLT_AS(clt_buffer, clt_object_at(is_sub ? clt_parent_at(object_id) : 0));
}

static int by_origin(const void *a, const void *b)
{
    size_t left = origin_at(((const clt_buffer *)a)->generation);
    size_t right = origin_at(((const clt_buffer *)b)->generation);
    return (left > right) - (left < right);
}

clt_buffer *clt_buffer_children(clt_buffer buffer, size_t *count)
{
    struct clt_memory memory;
    clt_object_id *all;
    size_t total;
    if (!open_buffer(&memory, buffer))
        return clt_array_result(NULL, 0, count);
    if (!clt_children_ids(memory.object.generation, &all, &total)) {
        clt_fail_for_memory(CLT_FN_clGetMemObjectInfo);
        return clt_array_result(NULL, 0, count);
    }
    clt_buffer *children = clt_array_new(total, sizeof *children, CLT_FN_clGetMemObjectInfo);
    size_t kept = 0;
    for (size_t i = 0; children && i < total; i++) {
        clt_object child = clt_object_at(all[i]);
        if (child.kind == CLT_BUFFER && clt_is_held(child))
            children[kept++] = CLT_AS(clt_buffer, child);
    }
    clt_free(all);
    if (children)
        qsort(children, kept, sizeof *children, by_origin);
    return clt_array_result(children, kept, count);
}
