/* The entry points of cl_loader_layers. They are declared here because older headers lack some. */
#include <string.h>

#include "config.h"
#include "wrappers/intercept/attach/exports.h"
#include "wrappers/intercept/attach/layer_list.h"
#include "wrappers/intercept/quarantine.h"

enum {
    LAYER_API_VERSION = 0x4240,
    LAYER_NAME = 0x4241,
    LAYER_API_VERSION_100 = 100,
};

static clt_pointer tables[CLT_LOADER_SLOTS][CLT_DISPATCH_SIZE];

static cl_int answer(const void *bytes, size_t size, size_t capacity, void *value, size_t *size_ret)
{
    if (value && capacity < size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, bytes, size);
    if (size_ret)
        *size_ret = size;
    return CL_SUCCESS;
}

CLT_API cl_int CL_API_CALL clGetLayerInfo(cl_uint name, size_t size, void *value, size_t *size_ret)
{
    static const cl_uint version = LAYER_API_VERSION_100;
    static const char title[] = "cltrack " CLT_VERSION_TEXT;
    if (name == LAYER_API_VERSION)
        return answer(&version, sizeof version, size, value, size_ret);
    if (name == LAYER_NAME)
        return answer(title, sizeof title, size, value, size_ret);
    return CL_INVALID_VALUE;
}

static cl_int initialize(const void *caller, cl_uint target_size, const clt_pointer *target,
                         cl_uint *size_ret, const clt_pointer **table_ret)
{
    if (!target || !size_ret || !table_ret)
        return CL_INVALID_VALUE;
    cl_uint size = target_size < CLT_DISPATCH_SIZE ? target_size : CLT_DISPATCH_SIZE;
    clt_pointer targets[CLT_FUNCTION_COUNT] = {0};
    for (cl_uint i = 0; i < size; i++)
        if (clt_dispatch_functions[i] >= 0)
            targets[clt_dispatch_functions[i]] = target[i];

    const void *loader = clt_module_of(caller);
    int slot = clt_slot_attach(loader, targets, true);
    if (slot < 0)
        return CL_OUT_OF_RESOURCES;
    /* The loader puts its target's entry where ours is NULL. */
    for (cl_uint i = 0; i < size; i++) {
        int function = clt_dispatch_functions[i];
        tables[slot][i] = function >= 0 && target[i] ? clt_entries[function][slot] : NULL;
    }
    clt_layer_hide_loader(caller);
    clt_exports_yield(loader);
    *size_ret = size;
    *table_ret = tables[slot];
    return CL_SUCCESS;
}

CLT_API cl_int CL_API_CALL clInitLayer(cl_uint target_size, const clt_pointer *target,
                                       cl_uint *size_ret, const clt_pointer **table_ret)
{
    return initialize(__builtin_return_address(0), target_size, target, size_ret, table_ret);
}

CLT_API cl_int CL_API_CALL clInitLayerWithProperties(cl_uint target_size, const clt_pointer *target,
                                                     cl_uint *size_ret,
                                                     const clt_pointer **table_ret,
                                                     const cl_ulong *properties)
{
    (void)properties; /* none is defined */
    return initialize(__builtin_return_address(0), target_size, target, size_ret, table_ret);
}

CLT_API cl_int CL_API_CALL clDeinitLayer(void)
{
    const void *loader = clt_module_of(__builtin_return_address(0));
    int slot = clt_slot_find(loader);
    if (slot < 0)
        return CL_SUCCESS;
    /* Drivers may not survive a release this late in an exit. */
    clt_quarantine_abandon();
    if (!clt_exports_take_over(loader))
        clt_ledger_note_gap(CLT_GAP_LOADER_CLOSED);
    clt_slot_close(slot);
    return CL_SUCCESS;
}
