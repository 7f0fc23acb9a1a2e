/* Binds the library's cl* symbols, and settles which way in tracks the real loader. */
#include "wrappers/intercept/attach/exports.h"

#include <dlfcn.h>
#include <errno.h>

#include "core/log.h"
#include "registry/track.h"
#include "wrappers/intercept/attach/layer_list.h"
#include "wrappers/intercept/attach/loader.h"
#include "wrappers/intercept/attach/probe.h"
#include "wrappers/intercept/attach/start.h"

/*
 * Threads that make their first calls together each do all of the work, and store the same values.
 * A lock would be held across dlopen, and deadlock with a call from a library's constructor.
 */
static clt_pointer real[CLT_FUNCTION_COUNT];
static const void *real_module;
static bool is_layered;
static bool is_bound;
static bool tracks; /* the symbols do, and no layer */

static void copy_real(clt_pointer *copy)
{
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++)
        copy[function] = clt_load(real[function]);
}

/* With -1, the symbols lead straight to the loader. */
static void lead_to(int slot)
{
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++) {
        clt_pointer target = clt_load(real[function]);
        if (target)
            clt_store_release(clt_exports[function],
                              slot < 0 ? target : clt_entries[function][slot]);
    }
}

static void track_here(void)
{
    clt_pointer targets[CLT_FUNCTION_COUNT];
    copy_real(targets);
    lead_to(clt_slot_attach(clt_load(real_module), targets, false));
}

/* Returns the loader's clGetPlatformIDs. */
static clt_pointer_clGetPlatformIDs look_up(void *loader)
{
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++) {
        void *symbol =
            clt_load(clt_exports[function]) ? dlsym(loader, clt_function_name(function)) : NULL;
        clt_store(real[function], (clt_pointer)symbol);
    }
    dlerror(); /* of the symbols that it lacks */
    clt_pointer first = clt_load(real[CLT_FN_clGetPlatformIDs]);
    clt_store_release(real_module, clt_module_of((const void *)first));
    clt_layer_hide_loader((const void *)first);
    return (clt_pointer_clGetPlatformIDs)first;
}

/* At once, since the object API may soon release again what a raw call has released unseen. */
static void note_link_order(void)
{
    static bool has_warned;
    enum clt_link_order order =
        clt_loader_link_order((const void *)clt_load(real[CLT_FN_clGetPlatformIDs]));
    if (order == CLT_LINKED_FIRST)
        return;
    clt_ledger_note_gap(CLT_GAP_HIDDEN_CALLS);
    if (order != CLT_LINKED_TOO_LATE || clt_exchange(has_warned, true))
        return;
    clt_start_now();
    clt_log("warning: libOpenCL comes before libcltrack in this program's link order, so its raw "
            "OpenCL calls are not tracked, and releasing an object of the object API with one can "
            "crash. Link with -lcltrack in place of -lOpenCL");
}

static void bind_to(void *loader)
{
    clt_pointer_clGetPlatformIDs probe = look_up(loader);
    struct clt_layer_list list = clt_layer_list_measure();
    cl_uint count = 0;
    cl_int status = probe(CLT_PROBE, NULL, &count);
    clt_layer_list_restore(list);

    if (count == CLT_PROBE || clt_load(is_layered)) {
        lead_to(-1);
    } else {
        track_here();
        clt_store(tracks, true);
    }
    if (status == CL_PLATFORM_NOT_FOUND_KHR)
        clt_ledger_note_gap(CLT_GAP_NO_DRIVER);
}

clt_pointer clt_exports_bind(unsigned function)
{
    if (!clt_load_acquire(is_bound)) {
        int saved_errno = errno;
        void *loader = clt_loader_open();
        if (loader) {
            bind_to(loader);
        } else {
            clt_ledger_note_gap(CLT_GAP_NO_LOADER);
            clt_start_now();
        }
        clt_store_release(is_bound, true);
        if (clt_load(tracks))
            note_link_order();
        errno = saved_errno;
    }
    return clt_load(real[function]) ? clt_load_acquire(clt_exports[function]) : NULL;
}

bool clt_exports_are_bypassed(void)
{
    clt_exports_bind(CLT_FN_clGetPlatformIDs);
    if (clt_load(tracks) && !clt_load(is_layered) && !clt_exports_were_bypassed())
        note_link_order();
    return clt_exports_were_bypassed();
}

cl_int clt_exports_no_platform(cl_uint *count)
{
    if (count)
        *count = 0;
    return CL_PLATFORM_NOT_FOUND_KHR;
}

/* A driver that calls our symbols while the loader initializes has had them bound too early. */
void clt_exports_yield(const void *module)
{
    if (module != clt_load_acquire(real_module))
        return;
    clt_store(is_layered, true);
    if (clt_load_acquire(is_bound))
        lead_to(-1);
}

bool clt_exports_take_over(const void *module)
{
    if (module != clt_load_acquire(real_module))
        return false;
    track_here();
    return true;
}
