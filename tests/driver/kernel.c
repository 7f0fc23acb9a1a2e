/* Kernels and their arguments. A launch is checked and does nothing. */
#include "tests/driver/driver.h"

static void finalize_kernel(struct object *kernel)
{
    free(kernel->kernel.name);
    free(kernel->kernel.arguments);
}

static cl_kernel create_kernel(cl_program program, const char *name, const char *argument_list)
{
    struct object *kernel = object_create(CLT_KERNEL, program);
    kernel->finalize = finalize_kernel;
    kernel->kernel.name = duplicate(name, strlen(name) + 1);
    kernel->kernel.argument_count = source_arguments(argument_list, &kernel->kernel.arguments);
    source_required_size(object_of(program)->program.source, argument_list,
                         kernel->kernel.required_size);
    return (cl_kernel)kernel;
}

cl_kernel driver_clCreateKernel(cl_program program, const char *wanted, cl_int *errcode_ret)
{
    if (object_of(program)->program.status != CL_BUILD_SUCCESS)
        return refuse(errcode_ret, CL_INVALID_PROGRAM_EXECUTABLE);
    if (!wanted)
        return refuse(errcode_ret, CL_INVALID_VALUE);
    const char *text = object_of(program)->program.source;
    for (char name[1024]; (text = source_next_kernel(text, name, sizeof name));)
        if (strcmp(name, wanted) == 0)
            return create_kernel(program, name, text);
    return refuse(errcode_ret, CL_INVALID_KERNEL_NAME);
}

cl_int driver_clCreateKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel *kernels,
                                       cl_uint *count_ret)
{
    size_t count = 0;
    cl_int status =
        driver_clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL);
    if (status != CL_SUCCESS)
        return status;
    if (kernels && capacity < count)
        return CL_INVALID_VALUE;
    const char *text = object_of(program)->program.source;
    for (char name[1024]; kernels && (text = source_next_kernel(text, name, sizeof name));)
        *kernels++ = create_kernel(program, name, text);
    if (count_ret)
        *count_ret = count;
    return CL_SUCCESS;
}

cl_kernel driver_clCloneKernel(cl_kernel handle, cl_int *errcode_ret)
{
    const struct object *source = object_of(handle);
    cl_kernel clone =
        driver_clCreateKernel((cl_program)source->parent, source->kernel.name, errcode_ret);
    if (clone)
        memcpy(object_of(clone)->kernel.arguments, source->kernel.arguments,
               source->kernel.argument_count * sizeof(struct argument));
    return clone;
}

static struct argument *find_argument(cl_kernel handle, cl_uint index)
{
    const struct object *kernel = object_of(handle);
    return index < kernel->kernel.argument_count ? &kernel->kernel.arguments[index] : NULL;
}

static cl_int store_argument(struct argument *argument, const void *value, size_t size)
{
    argument->size = size;
    memset(argument->value, 0, sizeof argument->value);
    if (value)
        memcpy(argument->value, value,
               size < sizeof argument->value ? size : sizeof argument->value);
    return CL_SUCCESS;
}

cl_int driver_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    struct argument *argument = find_argument(kernel, index);
    if (!argument)
        return CL_INVALID_ARG_INDEX;
    if (size == 0 || (strcmp(argument->type, "float3") == 0 && size != sizeof(cl_float3)))
        return CL_INVALID_ARG_SIZE;
    if (argument->space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return value ? CL_INVALID_ARG_VALUE : store_argument(argument, NULL, size);
    if (argument->space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        return value ? store_argument(argument, value, size) : CL_INVALID_ARG_VALUE;

    if (size != sizeof(cl_mem))
        return CL_INVALID_ARG_SIZE;
    cl_mem memory = NULL;
    if (value)
        memcpy(&memory, value, size);
    if (memory && object_check(memory, MEMORY_KINDS, CL_INVALID_MEM_OBJECT) != CL_SUCCESS)
        return CL_INVALID_MEM_OBJECT;
    return store_argument(argument, value, size);
}

cl_int driver_clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
    struct argument *argument = find_argument(kernel, index);
    return argument ? store_argument(argument, &pointer, sizeof pointer) : CL_INVALID_ARG_INDEX;
}

static size_t local_memory_of(const struct object *kernel)
{
    size_t size = 0;
    for (cl_uint i = 0; i < kernel->kernel.argument_count; i++)
        if (kernel->kernel.arguments[i].space == CL_KERNEL_ARG_ADDRESS_LOCAL)
            size += kernel->kernel.arguments[i].size;
    return size;
}

cl_int driver_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, EVENT_PARAMETERS)
{
    const struct object *kernel = object_of(handle);
    if (dimensions < 1 || dimensions > 3)
        return CL_INVALID_WORK_DIMENSION;
    if (!global)
        return CL_INVALID_GLOBAL_WORK_SIZE;
    const size_t *required = kernel->kernel.required_size;
    for (size_t i = 0, items = 1; local && i < dimensions; i++) {
        if (local[i] > LARGEST_GROUP)
            return CL_INVALID_WORK_ITEM_SIZE;
        items *= local[i];
        if (local[i] == 0 || global[i] % local[i] != 0 || items > LARGEST_GROUP ||
            (required[i] && local[i] != required[i]))
            return CL_INVALID_WORK_GROUP_SIZE;
    }
    for (cl_uint i = 0; i < kernel->kernel.argument_count; i++)
        if (kernel->kernel.arguments[i].size == 0)
            return CL_INVALID_KERNEL_ARGS;
    return local_memory_of(kernel) > LOCAL_MEMORY_SIZE ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

cl_int driver_clGetKernelInfo(cl_kernel handle, cl_kernel_info name, size_t size, void *value,
                              size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    struct object *kernel = object_of(handle);
    switch (name) {
    case CL_KERNEL_FUNCTION_NAME:
        return answer_text(query, kernel->kernel.name);
    case CL_KERNEL_NUM_ARGS:
        return answer_uint(query, kernel->kernel.argument_count);
    case CL_KERNEL_REFERENCE_COUNT:
        return answer_uint(query, kernel->references);
    case CL_KERNEL_PROGRAM:
        return answer_handle(query, kernel->parent);
    case CL_KERNEL_CONTEXT:
        return answer_handle(query, object_ancestor(kernel, CLT_CONTEXT));
    case CL_KERNEL_ATTRIBUTES:
        return answer_text(query, "");
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int driver_clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name,
                                 size_t size, void *value, size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    const struct argument *argument = find_argument(kernel, index);
    const char *options = object_of(kernel)->parent->program.options;
    if (!argument)
        return CL_INVALID_ARG_INDEX;
    if (options && *options && !strstr(options, "-cl-kernel-arg-info"))
        return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
    switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return answer_uint(query, argument->space);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return answer_uint(query, strstr(argument->type, "image") ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                                                                  : CL_KERNEL_ARG_ACCESS_NONE);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return answer_ulong(query,
                            argument->is_pipe ? CL_KERNEL_ARG_TYPE_PIPE : CL_KERNEL_ARG_TYPE_NONE);
    case CL_KERNEL_ARG_TYPE_NAME:
        return answer_text(query, argument->type);
    case CL_KERNEL_ARG_NAME:
        return answer_text(query, argument->name);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int driver_clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                       cl_kernel_work_group_info name, size_t size, void *value,
                                       size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return answer_ulong(query, LARGEST_GROUP);
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return answer_ulong(query, 32);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return answer_bytes(query, object_of(kernel)->kernel.required_size, sizeof(size_t[3]));
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return answer_ulong(query, local_memory_of(object_of(kernel)));
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return answer_ulong(query, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

SAME_AS(clSetKernelArgSVMPointerARM, clSetKernelArgSVMPointer);
SAME_AS(clSetKernelArgMemPointerINTEL, clSetKernelArgSVMPointer);
