/* The entry points that a loader looks for in a layer. */
#include "layer.h"

#include <CL/cl_layer.h>
#include <string.h>

cl_icd_dispatch layer_target;

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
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
    static cl_icd_dispatch table;
    const cl_uint known = sizeof table / sizeof(void *);
    *num_entries_ret = num_entries < known ? num_entries : known;
    memcpy(&layer_target, target_dispatch, *num_entries_ret * sizeof(void *));
    table = layer_target;
    layer_override(&table);
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}

cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret,
                                 const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_properties *properties)
{
    (void)properties;
    return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

cl_int clDeinitLayer(void)
{
    return CL_SUCCESS;
}
