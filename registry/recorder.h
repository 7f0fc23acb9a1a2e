/*
 * What a trace needs beyond the public events to rebuild a report. These functions are exported for
 * cltrack's own trace provider, which is built with the library, and may change in any version.
 */
#ifndef CLT_REGISTRY_RECORDER_H
#define CLT_REGISTRY_RECORDER_H

#include <cltrack/observers.h>

#include "registry/layout.h"

struct clt_recorder {
    /* What happens inside an observer causes no event, but it does change the report. */
    void (*nested_lifetime)(unsigned lifetime, const clt_object_event *event);
    void (*nested_finding)(const clt_finding_event *event);
    /* A live record's name, flags or holds have changed. */
    void (*annotated)(clt_ref record, const char *name);
    /* The process exits, perhaps from a signal handler that interrupted an observer. */
    void (*ended)(void);
    const struct clt_recorder *next;
};

CLT_API void clt_private_add_recorder(struct clt_recorder *recorder);

CLT_API const struct clt_ledger_header *clt_private_ledger(void);
/* The item at `ref`, or NULL for 0. A clt_site is a ref, and so is an object id's high half. */
CLT_API const void *clt_private_item(clt_ref ref);

#endif
