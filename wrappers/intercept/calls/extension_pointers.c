/* Extension pointers: a driver's own would bypass every layer, so the program gets a wrapper. */
#include "registry/lifetime/command_buffer.h"
#include "wrappers/intercept/calls/special_calls.h"
#include "wrappers/intercept/calls/unmodelled.h"
#include "wrappers/intercept/driver_query.h"

#define PLATFORMS_MAX 32

/* The entry point that forwards to `target`, among the slots from `first`, or NULL if all are
 * taken. */
static clt_pointer find_entry(unsigned function, unsigned first, clt_pointer target)
{
    for (unsigned slot = first; slot < first + CLT_DRIVER_SLOTS && clt_entries[function][slot];
         slot++) {
        clt_pointer known = NULL;
        if (clt_cas(clt_forward_targets[slot][function], &known, target) || known == target)
            return clt_entries[function][slot];
    }
    clt_ledger_note_gap(CLT_GAP_UNWRAPPED);
    return NULL;
}

/* For a pointer that was fetched without naming its platform. */
static cl_platform_id find_platform(unsigned slot, const char *name, const void *pointer)
{
    clt_pointer_clGetPlatformIDs list = CLT_NEXT(slot, clGetPlatformIDs);
    clt_pointer_clGetExtensionFunctionAddressForPlatform fetch =
        CLT_NEXT(slot, clGetExtensionFunctionAddressForPlatform);
    cl_platform_id platforms[PLATFORMS_MAX];
    cl_uint count = 0;
    if (!list || !fetch || list(PLATFORMS_MAX, platforms, &count) != CL_SUCCESS)
        return NULL;
    for (cl_uint i = 0; i < count && i < PLATFORMS_MAX; i++)
        if (clt_query_platform_has(slot, platforms[i], CL_MAKE_VERSION(1, 2, 0)) &&
            fetch(platforms[i], name) == pointer)
            return platforms[i];
    return NULL;
}

/*
 * NULL if there is no slot left, or no telling which form the function has. The latter is no gap:
 * bindings fetch the functions of extensions that no device offers, and these create nothing.
 */
static clt_pointer choose_entry(unsigned slot, cl_platform_id platform, unsigned function,
                                void *pointer)
{
    struct clt_change change = clt_function_change(function);
    if (!change.extension)
        return find_entry(function, CLT_FIRST_DRIVER_SLOT, (clt_pointer)pointer);
    if (!platform)
        platform = find_platform(slot, clt_function_name(function), pointer);
    cl_version version =
        platform ? clt_query_extension_version(slot, platform, change.extension) : 0;
    if (!version)
        clt_track_unseen_updates();
    unsigned first = version < change.version ? CLT_FIRST_EARLIER_SLOT : CLT_FIRST_DRIVER_SLOT;
    return version ? find_entry(function, first, (clt_pointer)pointer) : NULL;
}

static void *wrap(unsigned slot, cl_platform_id platform, const char *name, void *pointer)
{
    if (!pointer || !name)
        return pointer;
    int function = clt_function_find(name);
    if (function < 0)
        return clt_function_is_excluded(name) ? pointer : clt_unmodelled_wrap(name, pointer);
    /* Loaders answer some names with their own symbols, or with ours: both lead here already. */
    if (clt_slot_is_layered(slot, pointer) || clt_module_of(pointer) == clt_module_of(clt_entries))
        return pointer;

    clt_pointer entry = choose_entry(slot, platform, function, pointer);
    return entry ? (void *)entry : pointer;
}

void *clt_forward_fetch(struct clt_call call, unsigned slot, const char *name)
{
    (void)call;
    return wrap(slot, NULL, name, CLT_NEXT(slot, clGetExtensionFunctionAddress)(name));
}

void *clt_forward_fetch_for_platform(struct clt_call call, unsigned slot, cl_platform_id platform,
                                     const char *name)
{
    (void)call;
    return wrap(slot, platform, name,
                CLT_NEXT(slot, clGetExtensionFunctionAddressForPlatform)(platform, name));
}
