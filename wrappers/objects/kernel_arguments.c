/* Sets kernel arguments by their types. */
#include <string.h>

#include "wrappers/objects/context.h"
#include "wrappers/objects/support/sticky_error.h"

static CLT_COLD cl_int explain(cl_int status, enum clt_function function, clt_kernel kernel,
                               cl_uint index, size_t size)
{
    char name[128] = "?";
    clGetKernelInfo(kernel.id, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, NULL);
    if (status == CL_INVALID_ARG_SIZE)
        return clt_fail_quietly(status, function,
                                "argument %u of '%s' does not take %zu bytes: cast a number to the "
                                "parameter's type, such as cl_float",
                                index, name, size);
    return clt_fail_quietly(status, function, "argument %u of '%s' %s", index, name,
                            status == CL_INVALID_ARG_INDEX ? "does not exist" : "could not be set");
}

static CLT_ALWAYS_INLINE cl_int set_bytes(clt_kernel kernel, cl_uint index, size_t size,
                                          const void *value)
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

static CLT_ALWAYS_INLINE cl_int set_object(clt_kernel kernel, cl_uint index,
                                           const clt_arg *argument)
{
    const struct clt_value *value = argument->value;
    clt_object object = {value->id, value->generation, argument->type - CLT_ARG_OBJECT};
    if (object.kind == CLT_SVM) {
        CLT_TRY(clt_use_object(object, CLT_FN_clSetKernelArgSVMPointer));
        return set_pointer(kernel, index, object.id);
    }
    if (!clt_kind_has(object.kind, CLT_TRAIT_ARGUMENT))
        return clt_fail(CL_INVALID_ARG_VALUE, CLT_FN_clSetKernelArg,
                        "argument %u is a %s, which no kernel takes", index,
                        clt_kind_name(object.kind));
    CLT_TRY(clt_use_object(object, CLT_FN_clSetKernelArg));
    return set_bytes(kernel, index, sizeof value->id, &value->id);
}

static CLT_ALWAYS_INLINE cl_int set(clt_kernel kernel, cl_uint index, const clt_arg *argument)
{
    if (argument->type - CLT_ARG_OBJECT < CLT_KIND_COUNT && argument->value)
        return set_object(kernel, index, argument);
    if (argument->type == CLT_ARG_BYTES || argument->type == CLT_ARG_HANDLE)
        return set_bytes(kernel, index, argument->size, argument->value);
    if (argument->value && argument->type == CLT_ARG_LOCAL)
        return set_bytes(kernel, index, ((const clt_local_memory *)argument->value)->bytes, NULL);
    if (argument->value && argument->type == CLT_ARG_POINTER) {
        const void *pointer;
        memcpy(&pointer, argument->value, sizeof pointer);
        return set_pointer(kernel, index, pointer);
    }
    return clt_fail(CL_INVALID_ARG_VALUE, CLT_FN_clSetKernelArg,
                    "argument %u has no value or an unknown type: make it with CLT_ARG", index);
}

cl_int clt_kernel_set_args(clt_kernel kernel, clt_arg_list arguments)
{
    CLT_TRY(CLT_USE(kernel, CLT_FN_clSetKernelArg));
    if (clt_sticky_error_any())
        clt_sticky_error_clear(kernel.generation);
    struct clt_failure *failure = NULL;
    /* After a failure the rest are still set, so that a refused launch can mark its outputs. */
    for (size_t i = 0; i < arguments.count; i++) {
        cl_int status = set(kernel, (cl_uint)i, &arguments.items[i]);
        if (clt_unlikely(status != CL_SUCCESS)) {
            clt_sticky_error_mark_argument(kernel.generation, i);
            clt_failure_note(&failure, status);
        }
    }
    return clt_failure_restore(failure);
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
