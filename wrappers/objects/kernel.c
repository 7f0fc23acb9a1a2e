/* Kernels. */
#include <stdlib.h>

#include "wrappers/objects/context.h"
#include "wrappers/objects/programs/background.h"
#include "wrappers/objects/support/sticky_error.h"

static clt_kernel own(cl_kernel handle, cl_int status, enum clt_function function)
{
    clt_object kernel = clt_own(CLT_KERNEL, handle, status, function);
    return CLT_AS(clt_kernel, clt_keep_if(kernel, clt_sticky_error_prepare(kernel, function)));
}

static void fail_for_name(clt_program program, const char *name)
{
    const enum clt_function function = CLT_FN_clCreateKernel;
    const struct clt_context_facts *facts = clt_context_facts_at(program.generation, function);
    char *names = facts && clt_cl_version_at_least(facts->promised, 1, 2)
                      ? clt_info_string(program, CL_PROGRAM_KERNEL_NAMES)
                      : NULL;
    bool has_names = names && *names;
    /* With no name the driver was not called, so there has been no finding. */
    __typeof__(clt_fail) *fail = name ? clt_fail_quietly : clt_fail;
    fail(CL_INVALID_KERNEL_NAME, function, "the program has no kernel '%s'%s%s", name ? name : "",
         has_names ? ", only " : "", has_names ? names : "");
    free(names);
}

clt_kernel clt_kernel_create(clt_program program, const char *name)
{
    if (clt_program_use(program, CLT_FN_clCreateKernel) != CL_SUCCESS)
        return CLT_FAILED(clt_kernel);
    cl_int status = CL_INVALID_KERNEL_NAME;
    cl_kernel handle = name ? clCreateKernel(program.id, name, &status) : NULL;
    if (status != CL_INVALID_KERNEL_NAME)
        return own(handle, status, CLT_FN_clCreateKernel);
    fail_for_name(program, name);
    return CLT_FAILED(clt_kernel);
}

static clt_kernel *prepare_all(clt_kernel *kernels, size_t count)
{
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < count && status == CL_SUCCESS; i++)
        status = clt_sticky_error_prepare(CLT_OBJECT(kernels[i]), CLT_FN_clCreateKernelsInProgram);
    if (status == CL_SUCCESS)
        return kernels;
    for (size_t i = 0; i < count; i++)
        clt_keep_if(CLT_OBJECT(kernels[i]), status);
    free(kernels);
    return NULL;
}

clt_kernel *clt_kernel_create_all(clt_program program, size_t *count)
{
    const enum clt_function function = CLT_FN_clCreateKernelsInProgram;
    cl_uint total = 0;
    if (clt_program_use(program, function) != CL_SUCCESS ||
        clt_driver(clCreateKernelsInProgram(program.id, 0, NULL, &total), function) != CL_SUCCESS)
        return clt_array_result(NULL, 0, count);
    cl_kernel *handles = clt_array_new(total, sizeof *handles, function);
    clt_kernel *kernels = NULL;
    if (handles && (!total || clt_driver(clCreateKernelsInProgram(program.id, total, handles, NULL),
                                         function) == CL_SUCCESS))
        kernels = clt_own_all(CLT_KERNEL, (void *const *)handles, total, function);
    free(handles);
    return clt_array_result(kernels ? prepare_all(kernels, total) : NULL, total, count);
}

clt_kernel clt_kernel_clone(clt_kernel kernel)
{
    const enum clt_function function = CLT_FN_clCloneKernel;
    if (CLT_USE(kernel, function) != CL_SUCCESS ||
        clt_sticky_error_check(kernel.generation) != CL_SUCCESS ||
        clt_context_need(kernel.generation, (clt_cl_version){2, 1}, function) != CL_SUCCESS)
        return CLT_FAILED(clt_kernel);
    cl_int status;
    cl_kernel handle = clCloneKernel(kernel.id, &status);
    return own(handle, status, function);
}

clt_kernel clt_kernel_wrap(cl_kernel id)
{
    return CLT_AS(clt_kernel, clt_sticky_error_wrap(CLT_KERNEL, id));
}

clt_program clt_kernel_program(clt_kernel kernel)
{
    cl_program handle;
    if (clt_info_value(kernel, CL_KERNEL_PROGRAM, &handle) != CL_SUCCESS)
        return CLT_FAILED(clt_program);
    return clt_program_wrap(handle);
}
