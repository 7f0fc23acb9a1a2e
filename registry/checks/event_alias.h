/* event-alias: a command's event goes into its own wait list, which some drivers read afterwards.
 */
#ifndef CLT_REGISTRY_CHECKS_EVENT_ALIAS_H
#define CLT_REGISTRY_CHECKS_EVENT_ALIAS_H

#include "registry/store/call.h"

/* Returns what clt_finding_report does. */
bool clt_report_event_alias(struct clt_call call, const cl_event *entry, size_t index);

static CLT_ALWAYS_INLINE bool clt_check_event_alias(struct clt_call call, const cl_event *event,
                                                    const cl_event *list, size_t count)
{
    size_t index = ((uintptr_t)event - (uintptr_t)list) / sizeof(cl_event);
    return clt_likely(index >= count) || !list || clt_report_event_alias(call, event, index);
}

#endif
