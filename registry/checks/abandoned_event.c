/* Reports a user event that can no longer be set, if anything waits for it. */
#include "registry/checks/abandoned_event.h"

#include "registry/checks/verdict.h"

bool clt_check_abandoned_event(struct clt_call call, const struct clt_record *event,
                               const struct clt_gate *gate, bool may_end)
{
    struct clt_record object;
    if (!clt_load(gate->waiters) || !clt_record_read(event, &object))
        return true;
    return clt_finding_report(call, &(struct clt_misuse){
                                        CLT_FINDING_ABANDONED_EVENT,
                                        .object = &object,
                                        .other_site = clt_load(gate->awaited),
                                        .is_suspected = may_end || clt_has_missed_calls(),
                                    });
}
