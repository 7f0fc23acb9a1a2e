/*
 * The short way to the driver, for the three calls of a launch.
 *
 * A tracked wrapper looks its handles up and checks them. The object API has just done that, by
 * generation, so it records the call itself and goes straight to what lies behind the wrapper.
 */
#ifndef CLT_OBJECTS_SUPPORT_DIRECT_H
#define CLT_OBJECTS_SUPPORT_DIRECT_H

#include "registry/lifetime/quick_create.h"
#include "registry/lifetime/quick_release.h"
#include "wrappers/intercept/attach/exports.h"
#include "wrappers/intercept/call_flags.h"

/* Whether that skips nothing else: no layer, observer of the call, planned failure or quarantine.
 */
static CLT_ALWAYS_INLINE bool clt_is_direct(enum clt_function function)
{
    return clt_likely(!clt_load_acquire(clt_call_flags[function])) &&
           clt_likely(clt_load_acquire(clt_exports[function]) == clt_entries[function][0]);
}

#define CLT_DIRECT(name) CLT_NEXT(0, name)

/* NULL if the tracker had no memory for them. */
static CLT_ALWAYS_INLINE struct clt_arguments *clt_arguments_of(const struct clt_record *kernel)
{
    return (struct clt_arguments *)(uintptr_t)clt_load_acquire(kernel->detail);
}

#endif
