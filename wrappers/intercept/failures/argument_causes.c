/* A kernel argument that was never set, or that does not fit its parameter. */
#include "registry/lifetime/kernel.h"
#include "wrappers/intercept/failures/causes.h"
#include "wrappers/intercept/kernels/declaration.h"

#define NAMED_MAX 4

static void explain_unset(const struct clt_failed_call *failed, struct clt_cause *cause,
                          const void *kernel, unsigned count)
{
    const struct clt_arguments *arguments = clt_kernel_look_up(kernel);
    unsigned unset = 0;
    for (unsigned index = 0; arguments && index < count; index++) {
        if (clt_argument_may_be_set(arguments, index) || ++unset > NAMED_MAX)
            continue;
        struct clt_declaration declaration = clt_declaration_of(failed->slot, kernel, index);
        clt_line_add(&cause->line, "%s", unset > 1 ? ", " : "");
        clt_declaration_add(&cause->line, index, &declaration);
    }
    if (unset > NAMED_MAX)
        clt_line_add(&cause->line, " and %u more", unset - NAMED_MAX);
    if (unset)
        clt_line_add(&cause->line, " %s never set", unset > 1 ? "were" : "was");
}

static void explain_value(const struct clt_failed_call *failed, struct clt_cause *cause,
                          const void *kernel, unsigned index)
{
    struct clt_declaration declaration = clt_declaration_of(failed->slot, kernel, index);
    size_t given = clt_number_named(failed, "arg_size");
    size_t wanted = declaration.size;
    bool has_value = clt_pointer_named(failed, "arg_value");
    clt_declaration_add(&cause->line, index, &declaration);
    if (failed->status == CL_INVALID_ARG_SIZE && wanted && wanted != given)
        clt_line_add(&cause->line, " takes %zu bytes, and arg_size is %zu", wanted, given);
    else if (failed->status == CL_INVALID_ARG_SIZE)
        clt_line_add(&cause->line, " does not take %zu bytes", given);
    else if (!has_value)
        clt_line_add(&cause->line, " does not take NULL");
    else if (declaration.is_local)
        clt_line_add(&cause->line, " is local memory, so arg_value must be NULL");
    else
        clt_line_add(&cause->line, " does not take the value given");
}

void clt_explain_arguments(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    const void *kernel = clt_kernel_of(failed);
    cl_uint count = 0;
    if (!clt_query_value(CLT_QUERY(failed, clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), &count,
                         sizeof count))
        return;
    unsigned index = (unsigned)clt_number_named(failed, "arg_index");
    cl_int status = failed->status;
    if (status == CL_INVALID_KERNEL_ARGS)
        explain_unset(failed, cause, kernel, count);
    else if (status == CL_INVALID_ARG_INDEX && index >= count)
        clt_line_add(&cause->line, "arg_index is %u, and the kernel has %u argument%s", index,
                     count, count == 1 ? "" : "s");
    else if (clt_parameter_named(failed, "arg_size") && index < count &&
             (status == CL_INVALID_ARG_SIZE || status == CL_INVALID_ARG_VALUE ||
              status == CL_INVALID_MEM_OBJECT || status == CL_INVALID_SAMPLER))
        explain_value(failed, cause, kernel, index);
}
