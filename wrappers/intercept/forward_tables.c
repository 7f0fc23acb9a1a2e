/* Which loader has which slot. */
#include "wrappers/intercept/forward_tables.h"

#include <dlfcn.h>

#include "registry/track.h"
#include "wrappers/intercept/call_flags.h"

struct loader {
    const void *module; /* NULL while the slot is free */
    const void *target; /* the module that its calls go to: its own, or a lower layer's */
    bool as_layer;
    bool closed;
};

clt_pointer clt_forward_targets[CLT_SLOTS][CLT_FUNCTION_COUNT];

/* No lock guards these: loaders call in holding their own, and dladdr takes the dynamic linker's.
 */
static struct loader loaders[CLT_LOADER_SLOTS];

const void *clt_module_of(const void *address)
{
    Dl_info info;
    return address && dladdr(address, &info) ? info.dli_fbase : NULL;
}

/* ocl-icd does not tell its layers that it is being unloaded. */
static bool is_loaded(unsigned slot)
{
    const void *module = clt_load_acquire(loaders[slot].module);
    const void *function = (const void *)clt_next(slot, CLT_FN_clGetPlatformIDs);
    return module && clt_module_of(module) == module &&
           clt_module_of(function) == clt_load(loaders[slot].target);
}

int clt_slot_find(const void *module)
{
    for (int slot = 0; module && slot < CLT_LOADER_SLOTS; slot++)
        if (clt_load_acquire(loaders[slot].module) == module)
            return slot;
    return -1;
}

static int claim(const void *module)
{
    int known = clt_slot_find(module);
    for (int slot = 0; known < 0 && slot < CLT_LOADER_SLOTS; slot++) {
        const void *former = clt_load_acquire(loaders[slot].module);
        bool is_free = !former || clt_module_of(former) != former;
        if ((is_free && clt_cas(loaders[slot].module, &former, module)) || former == module)
            return slot;
    }
    return known;
}

int clt_slot_attach(const void *module, const clt_pointer *targets, bool as_layer)
{
    int slot = claim(module);
    if (slot < 0) {
        clt_ledger_note_gap(CLT_GAP_UNWRAPPED);
        return -1;
    }
    clt_store(loaders[slot].target, clt_module_of((const void *)targets[CLT_FN_clGetPlatformIDs]));
    clt_store(loaders[slot].as_layer, as_layer);
    clt_store(loaders[slot].closed, false);
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++)
        clt_store_release(clt_forward_targets[slot][function], targets[function]);
    clt_call_flags_set_all(CLT_CALL_FLAG_START, true);
    return slot;
}

bool clt_slot_is_layered(unsigned slot, const void *address)
{
    return slot < CLT_LOADER_SLOTS && clt_load(loaders[slot].as_layer) &&
           clt_module_of(address) == clt_load(loaders[slot].module);
}

void clt_slot_close(unsigned slot)
{
    clt_store(loaders[slot].closed, true);
}

bool clt_slot_is_closed(unsigned slot)
{
    return slot < CLT_LOADER_SLOTS && clt_load(loaders[slot].closed);
}

bool clt_slot_is_usable(unsigned slot)
{
    /* Drivers stay for as long as some loader does. */
    if (slot >= CLT_LOADER_SLOTS)
        return clt_slot_for_queries(slot) >= 0;
    return !clt_slot_is_closed(slot) && is_loaded(slot);
}

int clt_slot_for_queries(unsigned slot)
{
    if (slot < CLT_LOADER_SLOTS)
        return (int)slot;
    for (int each = 0; each < CLT_LOADER_SLOTS; each++)
        if (!clt_slot_is_closed(each) && is_loaded(each))
            return each;
    return -1;
}
