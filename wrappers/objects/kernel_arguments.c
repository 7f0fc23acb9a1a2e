/* Sets kernel arguments by their types. */
#include <string.h>

#include "wrappers/objects/context.h"
#include "wrappers/objects/support/direct.h"
#include "wrappers/objects/support/sticky_error.h"

static CLT_COLD cl_int explain(cl_int status, enum clt_function function, clt_kernel kernel,
                               cl_uint index, size_t size)
{
    char name[128] = "?";
    clGetKernelInfo(kernel.id, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, NULL);
    if (status == CL_INVALID_ARG_SIZE)
        return clt_fail(status, function,
                        "argument %u of '%s' does not take %zu bytes: cast a number to the "
                        "parameter's type, such as cl_float",
                        index, name, size);
    return clt_fail(status, function, "argument %u of '%s' %s", index, name,
                    status == CL_INVALID_ARG_INDEX ? "does not exist" : "could not be set");
}

static cl_int set_bytes(clt_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int status = clSetKernelArg(kernel.id, index, size, value);
    return status ? explain(status, CLT_FN_clSetKernelArg, kernel, index, size) : CL_SUCCESS;
}

static cl_int set_pointer(clt_kernel kernel, cl_uint index, const void *pointer)
{
    const enum clt_function function = CLT_FN_clSetKernelArgSVMPointer;
    if (!pointer)
        return set_bytes(kernel, index, sizeof(cl_mem), &pointer);
    const struct clt_context_facts *facts = clt_context_facts_at(kernel.generation, function);
    if (!facts)
        return clt_failure_code();
    if (!facts->svm)
        return clt_fail(CL_INVALID_OPERATION, function,
                        "argument %u is a pointer, and no device has SVM: pass a buffer", index);
    cl_int status = clSetKernelArgSVMPointer(kernel.id, index, pointer);
    return status ? explain(status, function, kernel, index, sizeof pointer) : CL_SUCCESS;
}

/* Whether an argument of this type is an object that is passed by its handle. */
static CLT_ALWAYS_INLINE bool has_handle(uint32_t type)
{
    const clt_kinds kinds = CLT_KIND_BIT(CLT_BUFFER) | CLT_KIND_BIT(CLT_IMAGE) |
                            CLT_KIND_BIT(CLT_SAMPLER) | CLT_KIND_BIT(CLT_QUEUE);
    return type - CLT_ARG_OBJECT < CLT_KIND_COUNT && (kinds & CLT_KIND_BIT(type - CLT_ARG_OBJECT));
}

static cl_int set_object(clt_kernel kernel, cl_uint index, const clt_arg *argument)
{
    const struct clt_value *value = argument->value;
    clt_object object = {value->id, value->generation, argument->type - CLT_ARG_OBJECT};
    if (object.kind == CLT_SVM) {
        CLT_TRY(clt_use_object(object, CLT_FN_clSetKernelArgSVMPointer));
        return set_pointer(kernel, index, object.id);
    }
    if (!has_handle(argument->type))
        return clt_fail(CL_INVALID_ARG_VALUE, CLT_FN_clSetKernelArg,
                        "argument %u is a %s, which no kernel takes", index,
                        clt_kind_name(object.kind));
    CLT_TRY(clt_use_object(object, CLT_FN_clSetKernelArg));
    return set_bytes(kernel, index, sizeof object.id, &object.id);
}

static cl_int set(clt_kernel kernel, cl_uint index, const clt_arg *argument)
{
    if (argument->type == CLT_ARG_BYTES || argument->type == CLT_ARG_HANDLE)
        return set_bytes(kernel, index, argument->size, argument->value);
    if (argument->value && argument->type == CLT_ARG_LOCAL)
        return set_bytes(kernel, index, ((const clt_local_memory *)argument->value)->bytes, NULL);
    if (argument->value && argument->type == CLT_ARG_POINTER) {
        const void *pointer;
        memcpy(&pointer, argument->value, sizeof pointer);
        return set_pointer(kernel, index, pointer);
    }
    if (argument->value && argument->type - CLT_ARG_OBJECT < CLT_KIND_COUNT)
        return set_object(kernel, index, argument);
    return clt_fail(CL_INVALID_ARG_VALUE, CLT_FN_clSetKernelArg,
                    "argument %u has no value or an unknown type: make it with CLT_ARG", index);
}

static __attribute__((noinline)) cl_int set_from(clt_kernel kernel, clt_arg_list arguments,
                                                 size_t first)
{
    struct clt_failure *failure = NULL;
    /* The rest are set all the same, so that a refused launch can mark its true outputs. */
    for (size_t i = first; i < arguments.count; i++) {
        cl_int status = set(kernel, (cl_uint)i, &arguments.items[i]);
        if (status != CL_SUCCESS)
            clt_sticky_error_mark_argument(kernel.generation, i);
        clt_failure_note(&failure, status);
    }
    return clt_failure_restore(failure);
}

static CLT_COLD cl_int go_on_after(cl_int status, clt_kernel kernel, clt_arg_list arguments,
                                   size_t index)
{
    const clt_arg *argument = &arguments.items[index];
    size_t size = argument->type == CLT_ARG_BYTES ? argument->size : sizeof(cl_mem);
    explain(status, CLT_FN_clSetKernelArg, kernel, (cl_uint)index, size);
    struct clt_failure *failure = clt_failure_save();
    clt_sticky_error_mark_argument(kernel.generation, index);
    set_from(kernel, arguments, index + 1);
    return clt_failure_restore(failure);
}

static __attribute__((noinline)) cl_int set_all(clt_kernel kernel, clt_arg_list arguments)
{
    CLT_TRY(CLT_USE(kernel, CLT_FN_clSetKernelArg));
    if (clt_sticky_error_any())
        clt_sticky_error_clear(kernel.generation);
    return set_from(kernel, arguments, 0);
}

/* Goes on from an argument that differs from the last launch's, still without a lookup. */
static __attribute__((noinline)) cl_int rebind_from(clt_kernel kernel, clt_arg_list arguments,
                                                    size_t first)
{
    struct clt_arguments *bound = clt_arguments_of(clt_id_record(kernel.generation));
    for (size_t i = first; i < arguments.count; i++) {
        const clt_arg *argument = &arguments.items[i];
        const struct clt_value *value = argument->value;
        bool is_object = has_handle(argument->type) && value && i < clt_load(bound->used) &&
                         clt_held(value->id, value->generation);
        if (!is_object && argument->type != CLT_ARG_BYTES)
            return set_from(kernel, arguments, i);
        cl_int status = CLT_DIRECT(clSetKernelArg)(
            kernel.id, (cl_uint)i, is_object ? sizeof value->id : argument->size, value);
        if (status != CL_SUCCESS)
            return go_on_after(status, kernel, arguments, i);
        clt_argument_set(&bound->slots[i], is_object ? value->generation : 0);
    }
    return CL_SUCCESS;
}

/* Whether `argument` is the object in `slot`, whose record is `record`, and is still held. */
static CLT_ALWAYS_INLINE bool is_bound(const struct clt_argument *slot,
                                       const struct clt_record *record, const clt_arg *argument)
{
    const struct clt_value *value = argument->value;
    return (clt_likely(argument->type == CLT_ARG_OBJECT + CLT_BUFFER) ||
            has_handle(argument->type)) &&
           clt_likely(value) && clt_likely(value->generation == clt_load(slot->object)) &&
           clt_likely((uintptr_t)value->id == clt_load(slot->handle)) &&
           clt_likely(clt_state_tag(clt_load_acquire(record->state)) == clt_load(slot->stamp));
}

cl_int clt_kernel_set_args(clt_kernel kernel, clt_arg_list arguments)
{
    const struct clt_record *record = clt_held(kernel.id, kernel.generation);
    const struct clt_arguments *bound = record ? clt_arguments_of(record) : NULL;
    if (clt_unlikely(!bound) || clt_unlikely(arguments.count > CLT_CHUNK_SLOTS) ||
        clt_sticky_error_any() || !clt_is_direct(CLT_FN_clSetKernelArg))
        return set_all(kernel, arguments);

    const struct clt_argument *slot = bound->slots;
    const clt_arg *argument = arguments.items;
    for (size_t i = 0; i < arguments.count; i++, slot++, argument++) {
        const struct clt_record *object = clt_load(slot->record);
        size_t size = sizeof(cl_mem);
        if (clt_likely(object)) {
            if (!is_bound(slot, object, argument))
                return rebind_from(kernel, arguments, i);
        } else {
            if (clt_unlikely(argument->type != CLT_ARG_BYTES))
                return rebind_from(kernel, arguments, i);
            size = argument->size;
        }
        cl_int status = CLT_DIRECT(clSetKernelArg)(kernel.id, (cl_uint)i, size, argument->value);
        if (clt_unlikely(status != CL_SUCCESS))
            return go_on_after(status, kernel, arguments, i);
    }
    return CL_SUCCESS;
}

cl_int clt_kernel_set_arg(clt_kernel kernel, cl_uint index, clt_arg argument)
{
    CLT_TRY(CLT_USE(kernel, CLT_FN_clSetKernelArg));
    cl_int status = set(kernel, index, &argument);
    if (status != CL_SUCCESS)
        clt_sticky_error_mark_argument(kernel.generation, index);
    else if (clt_sticky_error_any())
        clt_sticky_error_clear_argument(kernel.generation, index);
    return status;
}
