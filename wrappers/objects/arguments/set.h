/* Setting a kernel's arguments. The usual one is inline, for the sake of clt_queue_launch. */
#ifndef CLT_OBJECTS_ARGUMENTS_SET_H
#define CLT_OBJECTS_ARGUMENTS_SET_H

#include "wrappers/objects/arguments/parameters.h"
#include "wrappers/objects/support/object.h"
#include "wrappers/objects/support/sticky_error.h"

/* Sets those from `first` on, of a held kernel. A failure becomes its sticky error. */
cl_int clt_arguments_set_from(clt_kernel kernel, clt_arg_list arguments, size_t first,
                              bool converts);

/* For one that the driver has failed with `status`: the same, for those after it. */
CLT_COLD cl_int clt_arguments_set_after(clt_kernel kernel, clt_arg_list arguments, size_t failed,
                                        bool converts, cl_int status);

/* The same from the first. With `converts`, too few are refused. */
static CLT_ALWAYS_INLINE cl_int clt_arguments_set(clt_kernel kernel, clt_arg_list arguments,
                                                  bool converts)
{
    if (clt_sticky_error_any())
        clt_sticky_error_clear(kernel.generation);
    const struct clt_parameters *parameters = clt_object_state_details(kernel.generation);
    if (clt_unlikely(!parameters || parameters->count != arguments.count))
        return clt_arguments_set_from(kernel, arguments, 0, converts);
    const struct clt_kernel_parameter *parameter = parameters->items;
    for (size_t i = 0; i < arguments.count; i++, parameter++) {
        const clt_arg *argument = &arguments.items[i];
        const struct clt_value *object = argument->value;
        bool is_object = argument->type >= CLT_ARG_OBJECT;
        if (clt_unlikely(argument->type != parameter->usual_type ||
                         argument->size != parameter->usual_size) ||
            (is_object && (clt_unlikely(!object) || !clt_held(object->id, object->generation))))
            return clt_arguments_set_from(kernel, arguments, i, converts);
        /* An object starts with its handle. */
        cl_int status = clSetKernelArg(
            kernel.id, (cl_uint)i, is_object ? sizeof(cl_mem) : argument->size, argument->value);
        if (clt_unlikely(status != CL_SUCCESS))
            return clt_arguments_set_after(kernel, arguments, i, converts, status);
    }
    return CL_SUCCESS;
}

#endif
