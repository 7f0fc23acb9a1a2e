/* Somebody else's layer. It says so each time that a buffer is created through it. */
#include "tests/programs/program.h"

#include <CL/cl_layer.h>

static cl_icd_dispatch table;
static __typeof__(clCreateBuffer) *next_create;

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *errcode_ret)
{
    dprintf(STDOUT_FILENO, "other layer: %zu bytes\n", size);
    return next_create(context, flags, size, host, errcode_ret);
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    cl_uint own_entries = sizeof table / sizeof(void *);
    *num_entries_ret = num_entries < own_entries ? num_entries : own_entries;
    memcpy(&table, target_dispatch, *num_entries_ret * sizeof(void *));
    next_create = table.clCreateBuffer;
    table.clCreateBuffer = create_buffer;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}
