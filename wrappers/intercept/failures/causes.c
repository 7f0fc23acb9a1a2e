/* Finds a failed call's arguments, and the objects that the driver may be asked about. */
#include "wrappers/intercept/failures/causes.h"

#include <string.h>

const struct clt_parameter *clt_parameter_named(const struct clt_failed_call *failed,
                                                const char *name)
{
    const struct clt_parameter *parameters = clt_parameters_of(failed->arguments);
    for (unsigned i = 0; i < clt_signatures[clt_function_of(failed->arguments)].count; i++)
        if (strcmp(parameters[i].name, name) == 0)
            return &parameters[i];
    return NULL;
}

uint64_t clt_number_named(const struct clt_failed_call *failed, const char *name)
{
    const struct clt_parameter *parameter = clt_parameter_named(failed, name);
    return parameter ? clt_argument_bits(failed->arguments, parameter) : 0;
}

const void *clt_pointer_named(const struct clt_failed_call *failed, const char *name)
{
    return (const void *)(uintptr_t)clt_number_named(failed, name);
}

const void *clt_if_held(const void *handle, enum clt_handle_type type)
{
    struct clt_entry entry = clt_index_find_live(handle);
    return clt_entry_is_held(&entry, type) ? handle : NULL;
}

const void *clt_kernel_of(const struct clt_failed_call *failed)
{
    const void *launched = clt_argument_meaning(failed->arguments, CLT_MEANING_LAUNCHES);
    const void *bound = clt_argument_meaning(failed->arguments, CLT_MEANING_BINDS_KERNEL);
    return clt_if_held(launched ? launched : bound, CLT_TYPE_KERNEL);
}

cl_device_id clt_device_of(const struct clt_failed_call *failed)
{
    const void *queue = clt_if_held(clt_pointer_named(failed, "command_queue"), CLT_TYPE_QUEUE);
    return clt_query_handle(CLT_QUERY(failed, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
}
