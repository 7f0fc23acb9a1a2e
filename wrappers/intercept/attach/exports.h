/*
 * Where the library's own cl* symbols lead. If the real loader loads our layer, the layer tracks
 * and they lead straight to the loader. If it does not, they lead to the wrappers.
 */
#ifndef CLT_INTERCEPT_ATTACH_EXPORTS_H
#define CLT_INTERCEPT_ATTACH_EXPORTS_H

#include "core/ledger/ledger.h"
#include "model/findings.h"
#include "wrappers/intercept/attach/symbols.h"

/* Opens the real loader, once. Returns where `function` leads, or NULL if the loader lacks it. */
clt_pointer clt_exports_bind(unsigned function);

/* Whether part of the process calls the real loader unseen. This binds, and looks at what is
 * loaded. */
bool clt_exports_are_bypassed(void);

/* Whether that has been found so far. */
static inline bool clt_exports_were_bypassed(void)
{
    return clt_load(clt_ledger->gaps) & CLT_GAP_HIDDEN_CALLS;
}

/* clGetPlatformIDs, when there is no loader. */
cl_int clt_exports_no_platform(cl_uint *count);

/* The loader in `module` has loaded our layer. */
void clt_exports_yield(const void *module);

/* It is dropping our layer. Returns whether the program calls it through our symbols. */
bool clt_exports_take_over(const void *module);

#endif
