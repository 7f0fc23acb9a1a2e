/* Names the event that is about to be overwritten. */
#include "registry/checks/event_alias.h"

#include "registry/checks/finding.h"
#include "registry/store/snapshot.h"

static void explain(struct clt_cause *cause, const void *index)
{
    clt_line_add(&cause->line, "`event` is the address of entry %zu of the wait list",
                 *(const size_t *)index);
}

bool clt_report_event_alias(struct clt_call call, const cl_event *entry, size_t index)
{
    struct clt_record awaited;
    clt_object_id id;
    bool is_known = clt_snapshot_by_key((uintptr_t)*entry, &awaited, &id);
    return clt_finding_report(call, &(struct clt_misuse){CLT_FINDING_EVENT_ALIAS,
                                                         is_known ? &awaited : NULL,
                                                         .explain = explain, .facts = &index});
}
