/* Sets kernel arguments by their types. */
#include "wrappers/objects/arguments/set.h"

#include <string.h>

#include "wrappers/objects/arguments/numbers.h"
#include "wrappers/objects/arguments/suit.h"

#define SET CLT_FN_clSetKernelArg
#define SET_POINTER CLT_FN_clSetKernelArgSVMPointer

static struct clt_destination destination_of(clt_kernel kernel,
                                             const struct clt_parameters *parameters, size_t index,
                                             bool converts)
{
    static const struct clt_declaration none;
    return (struct clt_destination){
        kernel, parameters->kernel, (cl_uint)index,
        index < parameters->count ? &parameters->items[index].declaration : &none, converts};
}

static cl_int explain(cl_int status, enum clt_function function, const struct clt_destination *to,
                      size_t size)
{
    if (clt_likely(status == CL_SUCCESS))
        return status;
    if (status == CL_INVALID_ARG_SIZE)
        return clt_fail_quietly(
            status, function, "%s does not take %zu bytes: %s", clt_destination_text(to).text, size,
            to->declaration->number || !*to->declaration->text
                ? "cast a number to that type, or let clt_kernel_bind convert it"
                : "pass a value of the parameter's own type");
    return clt_fail_quietly(status, function, "%s %s", clt_destination_text(to).text,
                            status == CL_INVALID_ARG_INDEX ? "does not exist" : "could not be set");
}

static cl_int set_bytes(const struct clt_destination *to, size_t size, const void *value)
{
    return explain(clSetKernelArg(to->kernel.id, to->index, size, value), SET, to, size);
}

static cl_int set_value(const struct clt_destination *to, clt_arg argument)
{
    uint64_t room;
    CLT_TRY(clt_suit_value(to, &argument, &room));
    return set_bytes(to, argument.size, argument.value);
}

static cl_int set_pointer(const struct clt_destination *to, const void *pointer)
{
    if (!pointer)
        return set_value(to, (clt_arg){&pointer, sizeof pointer, CLT_ARG_POINTER});
    CLT_TRY(clt_suit_pointer(to, pointer));
    return explain(clSetKernelArgSVMPointer(to->kernel.id, to->index, pointer), SET_POINTER, to,
                   sizeof pointer);
}

static cl_int set_object(const struct clt_destination *to, const clt_arg *argument)
{
    const struct clt_value *value = argument->value;
    clt_object object = {value->id, value->generation, argument->type - CLT_ARG_OBJECT};
    if (object.kind == CLT_SVM) {
        CLT_TRY(clt_use_object(object, SET_POINTER));
        return set_pointer(to, object.id);
    }
    if (clt_kind_has(object.kind, CLT_TRAIT_ARGUMENT))
        CLT_TRY(clt_use_object(object, SET));
    CLT_TRY(clt_suit_object(to, object.kind));
    return set_bytes(to, sizeof value->id, &value->id);
}

static cl_int set(const struct clt_destination *to, const clt_arg *argument)
{
    if (argument->type == CLT_ARG_BYTES || argument->type == CLT_ARG_HANDLE ||
        clt_arg_is_number(argument))
        return set_value(to, *argument);
    if (argument->value && argument->type - CLT_ARG_OBJECT < CLT_KIND_COUNT)
        return set_object(to, argument);
    if (argument->value && argument->type == CLT_ARG_RAW) {
        const clt_bytes *bytes = argument->value;
        return set_bytes(to, bytes->size, bytes->start);
    }
    if (argument->value && argument->type == CLT_ARG_LOCAL) {
        CLT_TRY(clt_suit_local(to));
        return set_bytes(to, ((const clt_local_memory *)argument->value)->bytes, NULL);
    }
    if (argument->value && argument->type == CLT_ARG_POINTER) {
        const void *pointer;
        memcpy(&pointer, argument->value, sizeof pointer);
        return set_pointer(to, pointer);
    }
    return clt_fail(CL_INVALID_ARG_VALUE, SET,
                    "argument %u has no value or an unknown type: make it with CLT_ARG", to->index);
}

static cl_int set_at(clt_kernel kernel, size_t index, const clt_arg *argument, bool converts)
{
    const struct clt_parameters *parameters = clt_parameters_of_kernel(kernel);
    if (!parameters)
        return clt_failure_code();
    if (converts && parameters->may_be_starved && clt_arg_is_number(argument))
        return clt_fail_for_memory(SET);
    struct clt_destination to = destination_of(kernel, parameters, index, converts);
    return set(&to, argument);
}

static cl_int check_count(clt_kernel kernel, size_t count)
{
    const struct clt_parameters *parameters = clt_parameters_of_kernel(kernel);
    if (!parameters)
        return clt_failure_code();
    if (count >= parameters->count)
        return CL_SUCCESS;
    struct clt_destination to = destination_of(kernel, parameters, count, true);
    return clt_fail(CL_INVALID_KERNEL_ARGS, SET, "%s is missing: %zu of %u were given",
                    clt_destination_text(&to).text, count, parameters->count);
}

static void note(struct clt_failure **first, clt_kernel kernel, size_t index, cl_int status)
{
    if (status != CL_SUCCESS)
        clt_sticky_error_mark_argument(kernel.generation, index);
    clt_failure_note(first, status);
}

/* After a failure the rest are still set, so that a refused launch can mark its outputs. */
static cl_int set_rest(clt_kernel kernel, clt_arg_list arguments, size_t first, bool converts,
                       struct clt_failure *failure)
{
    for (size_t i = first; i < arguments.count; i++)
        note(&failure, kernel, i, set_at(kernel, i, &arguments.items[i], converts));
    if (converts && !failure)
        note(&failure, kernel, arguments.count, check_count(kernel, arguments.count));
    return clt_failure_restore(failure);
}

cl_int clt_arguments_set_from(clt_kernel kernel, clt_arg_list arguments, size_t first,
                              bool converts)
{
    return set_rest(kernel, arguments, first, converts, NULL);
}

cl_int clt_arguments_set_after(clt_kernel kernel, clt_arg_list arguments, size_t failed,
                               bool converts, cl_int status)
{
    struct clt_destination to =
        destination_of(kernel, clt_parameters_of_kernel(kernel), failed, converts);
    struct clt_failure *failure = NULL;
    note(&failure, kernel, failed, explain(status, SET, &to, to.declaration->size));
    return set_rest(kernel, arguments, failed + 1, converts, failure);
}

cl_int clt_kernel_bind_list(clt_kernel kernel, clt_arg_list arguments)
{
    CLT_TRY(CLT_USE(kernel, SET));
    return clt_arguments_set(kernel, arguments, true);
}

cl_int clt_kernel_set_args(clt_kernel kernel, clt_arg_list arguments)
{
    CLT_TRY(CLT_USE(kernel, SET));
    return clt_arguments_set(kernel, arguments, false);
}

cl_int clt_kernel_set_arg(clt_kernel kernel, cl_uint index, clt_arg argument)
{
    CLT_TRY(CLT_USE(kernel, SET));
    cl_int status = set_at(kernel, index, &argument, false);
    if (status != CL_SUCCESS)
        clt_sticky_error_mark_argument(kernel.generation, index);
    else if (clt_sticky_error_any())
        clt_sticky_error_clear_argument(kernel.generation, index);
    return status;
}
