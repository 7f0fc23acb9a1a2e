/* abandoned-event: the last release of an unset user event that a command or a thread waits for. */
#ifndef CLT_REGISTRY_CHECKS_ABANDONED_EVENT_H
#define CLT_REGISTRY_CHECKS_ABANDONED_EVENT_H

#include "registry/store/call.h"

/*
 * For the last release of an unset user event. `may_end` says that the wait could end all the same.
 * False if the release must be refused.
 */
bool clt_check_abandoned_event(struct clt_call call, const struct clt_record *event,
                               const struct clt_gate *gate, bool may_end);

#endif
