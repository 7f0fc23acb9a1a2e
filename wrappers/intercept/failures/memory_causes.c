/* The size and flags of new memory, a sub-buffer's region, and the range of a command. */
#include <inttypes.h>

#include "core/alloc.h"
#include "observers/calls/effects.h"
#include "registry/checks/verdict.h"
#include "wrappers/intercept/failures/causes.h"
#include "wrappers/intercept/failures/memory_rules.h"
#include "wrappers/intercept/failures/traits.h"

/* The highest value of a limit among a context's devices, or 0 unless all have answered. */
static uint64_t highest_limit(const struct clt_failed_call *failed, const void *context,
                              cl_device_info name, size_t size)
{
    size_t bytes = 0;
    cl_device_id *devices =
        clt_query_all(CLT_QUERY(failed, clGetContextInfo, context, CL_CONTEXT_DEVICES), &bytes);
    uint64_t highest = 0;
    for (size_t i = 0; i < bytes / sizeof(cl_device_id); i++) {
        uint64_t answer = 0;
        if (!clt_query_value(CLT_QUERY(failed, clGetDeviceInfo, devices[i], name), &answer, size)) {
            highest = 0;
            break;
        }
        answer = clt_load_element(&answer, size, 0);
        highest = answer > highest ? answer : highest;
    }
    clt_free(devices);
    return highest;
}

static void explain_size(const struct clt_failed_call *failed, struct clt_cause *cause,
                         const void *context)
{
    uint64_t size = clt_number_named(failed, "size");
    uint64_t limit = highest_limit(failed, context, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong));
    if (size == 0)
        clt_line_add(&cause->line, "size is 0");
    else if (limit && size > limit)
        clt_line_add(&cause->line,
                     "size is %" PRIu64 ", and CL_DEVICE_MAX_MEM_ALLOC_SIZE is %" PRIu64 " bytes",
                     size, limit);
}

static void explain_image_size(const struct clt_failed_call *failed, struct clt_cause *cause,
                               const void *context)
{
    const cl_image_desc *image = clt_pointer_named(failed, "image_desc");
    if (image ? image->image_type != CL_MEM_OBJECT_IMAGE2D
              : !clt_parameter_named(failed, "image_width") ||
                    clt_parameter_named(failed, "image_depth"))
        return;
    uint64_t width = image ? image->image_width : clt_number_named(failed, "image_width");
    uint64_t height = image ? image->image_height : clt_number_named(failed, "image_height");
    uint64_t widest = highest_limit(failed, context, CL_DEVICE_IMAGE2D_MAX_WIDTH, sizeof(size_t));
    uint64_t tallest = highest_limit(failed, context, CL_DEVICE_IMAGE2D_MAX_HEIGHT, sizeof(size_t));
    if (widest && tallest && (!width || !height || width > widest || height > tallest))
        clt_line_add(&cause->line,
                     "the image is %" PRIu64 " x %" PRIu64
                     ", and the devices take 1 x 1 to %" PRIu64 " x %" PRIu64,
                     width, height, widest, tallest);
}

static void explain_flags(struct clt_cause *cause, cl_mem_flags flags)
{
    cl_mem_flags access = flags & (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY);
    if (access & (access - 1))
        clt_line_add(&cause->line, "flags has more than one of CL_MEM_READ_WRITE, "
                                   "CL_MEM_WRITE_ONLY and CL_MEM_READ_ONLY");
    else if (flags & CL_MEM_USE_HOST_PTR && flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR))
        clt_line_add(&cause->line, "flags has both CL_MEM_USE_HOST_PTR and %s",
                     flags & CL_MEM_COPY_HOST_PTR ? "CL_MEM_COPY_HOST_PTR"
                                                  : "CL_MEM_ALLOC_HOST_PTR");
}

/* clSVMAlloc gives no code, so any broken rule fits. */
static void explain_svm(const struct clt_failed_call *failed, struct clt_cause *cause,
                        const void *context, cl_svm_mem_flags flags)
{
    uint64_t alignment = clt_number_named(failed, "alignment");
    bool is_fine = flags & CL_MEM_SVM_FINE_GRAIN_BUFFER, has_atomics = flags & CL_MEM_SVM_ATOMICS;
    uint64_t able =
        is_fine ? highest_limit(failed, context, CL_DEVICE_SVM_CAPABILITIES, sizeof(cl_bitfield))
                : 0;
    if (alignment & (alignment - 1))
        clt_line_add(&cause->line, "alignment is %" PRIu64 ", which is no power of two", alignment);
    else if (has_atomics && !is_fine)
        clt_line_add(&cause->line,
                     "flags has CL_MEM_SVM_ATOMICS without CL_MEM_SVM_FINE_GRAIN_BUFFER");
    else if (able && !(able & CL_DEVICE_SVM_FINE_GRAIN_BUFFER))
        clt_line_add(
            &cause->line,
            "flags has CL_MEM_SVM_FINE_GRAIN_BUFFER, and the devices have only coarse-grained SVM");
    else if (able && has_atomics && !(able & CL_DEVICE_SVM_ATOMICS))
        clt_line_add(&cause->line,
                     "flags has CL_MEM_SVM_ATOMICS, and the devices have no SVM atomics");
    else
        explain_size(failed, cause, context);
}

void clt_explain_allocation(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    const void *context = clt_if_held(clt_pointer_named(failed, "context"), CLT_TYPE_CONTEXT);
    bool takes_host = clt_parameter_named(failed, "host_ptr");
    cl_mem_flags flags = clt_number_named(failed, "flags");
    cl_int status = failed->status;
    if (!context)
        return;
    if (!clt_failure_traits[clt_function_of(failed->arguments)].gives_code)
        explain_svm(failed, cause, context, flags);
    else if (status == CL_INVALID_HOST_PTR && takes_host)
        clt_judge_host_pointer(&cause->line, flags, clt_pointer_named(failed, "host_ptr"));
    else if (status == CL_INVALID_VALUE && takes_host)
        explain_flags(cause, flags);
    else if (status == CL_INVALID_IMAGE_SIZE || status == CL_INVALID_OPERATION) /* as PoCL has it */
        explain_image_size(failed, cause, context);
    else if ((status == CL_INVALID_BUFFER_SIZE || status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
              status == CL_OUT_OF_RESOURCES) &&
             clt_parameter_named(failed, "size"))
        explain_size(failed, cause, context);
}

/* Copies the record of a held buffer whose size is known. One shared with graphics has none. */
static bool find_buffer(const void *handle, struct clt_record *buffer)
{
    clt_object_id id;
    return clt_if_held(handle, CLT_TYPE_BUFFER) &&
           clt_snapshot_by_key((uintptr_t)handle, buffer, &id) && buffer->bytes;
}

void clt_explain_sub_buffer(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    const cl_buffer_region *region = clt_pointer_named(failed, "buffer_create_info");
    const void *handle = clt_pointer_named(failed, "buffer");
    struct clt_record parent;
    if (!region || clt_number_named(failed, "buffer_create_type") != CL_BUFFER_CREATE_TYPE_REGION ||
        !find_buffer(handle, &parent))
        return;
    const void *context =
        clt_query_handle(CLT_QUERY(failed, clGetMemObjectInfo, handle, CL_MEM_CONTEXT));
    size_t bits = highest_limit(failed, context, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof(cl_uint));
    char text[CLT_RULE_TEXT_SIZE] = "";
    if (clt_judge_sub_buffer(&(struct clt_line){text, sizeof text}, *region, parent.kind,
                             parent.bytes, bits / 8) == failed->status)
        clt_line_add(&cause->line, "%s", text);
}

static bool explain_access(const struct clt_access *access, struct clt_cause *cause)
{
    struct clt_record buffer;
    struct clt_rows rows;
    if (access->is_whole || access->image || access->is_pointer ||
        !find_buffer(access->object, &buffer))
        return false;
    if (!access->region[0] || !access->region[1] || !access->region[2]) {
        clt_line_add(&cause->line, "the range has 0 bytes");
        return true;
    }
    /* A plain range is told even if its end overflows, as that of a negative size does. */
    if (!clt_access_rows(access, 1, &rows)) {
        if (access->region[1] != 1 || access->region[2] != 1 || !access->offset)
            return false;
        rows = (struct clt_rows){.offset = access->offset, .size = access->region[0]};
    }
    if (clt_range_fits(rows.offset, rows.size, buffer.bytes))
        return false;
    clt_describe_overrun(&cause->line, rows.offset, rows.size, buffer.kind, buffer.bytes);
    return true;
}

static void explain_pointers(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    const struct clt_signature *signature = &clt_signatures[clt_function_of(failed->arguments)];
    const struct clt_access_parts *both[] = {&signature->reads, &signature->writes};
    for (size_t i = 0; i < 2; i++) {
        if (!both[i]->is_pointer)
            continue;
        const struct clt_parameter *pointer =
            &clt_parameters_of(failed->arguments)[both[i]->object - 1];
        if (!clt_argument_pointer(failed->arguments, pointer)) {
            clt_line_add(&cause->line, "%s is NULL", pointer->name);
            return;
        }
    }
}

void clt_explain_accesses(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    if (failed->status != CL_INVALID_VALUE)
        return;
    struct clt_access access;
    for (size_t i = 0; clt_call_access(failed->arguments, i, &access); i++)
        if (explain_access(&access, cause))
            return;
    explain_pointers(failed, cause);
}
