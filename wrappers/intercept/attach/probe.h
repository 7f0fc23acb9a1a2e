/* The layer's side of finding out whether a loader has loaded it. */
#ifndef CLT_INTERCEPT_ATTACH_PROBE_H
#define CLT_INTERCEPT_ATTACH_PROBE_H

#include <cltrack/base.h>

/*
 * clGetPlatformIDs(CLT_PROBE, NULL, &count) is a legal call that makes a loader initialize itself.
 * Our layer keeps it from observers and the driver, and answers with the same number.
 */
#define CLT_PROBE 0x636c7470u

static inline bool clt_layer_answers_probe(cl_uint entries, cl_platform_id *platforms,
                                           cl_uint *count)
{
    if (entries != CLT_PROBE || platforms || !count)
        return false;
    *count = CLT_PROBE;
    return true;
}

#endif
