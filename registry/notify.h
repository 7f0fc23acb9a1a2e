/* Where the registry hands lifetime events and findings to observers. */
#ifndef CLT_REGISTRY_NOTIFY_H
#define CLT_REGISTRY_NOTIFY_H

#include <cltrack/observers.h>

#include "observers/events.h"
#include "registry/store/state.h"

void clt_notify_lifetime(enum clt_event_id event, const struct clt_record *record, clt_object_id id,
                         clt_ref site, uint32_t references);

/*
 * Tells of a lifetime event, with no lock held. `record` cannot die or be reused meanwhile, and
 * `references` is the count after the event. It is a macro, so that unobserved it works out no
 * argument.
 *
 *   created    the record is held, before the program has the handle
 *   retained   after the count rose; also when a failed release is rolled back
 *   released   before the driver sees it, so the handle is still good
 *   destroyed  after the driver's release; before the parent's own `destroyed`
 */
#define clt_notify(event, record, id, site, references)                                            \
    (clt_event_is_observed(event) ? clt_notify_lifetime(event, record, id, site, references)       \
                                  : (void)0)

/* Each occurrence of a misuse, before the call is forwarded; and each leak. */
void clt_notify_finding(const clt_finding_event *event);

/* After a live record's name, flags or holds have changed, or it was let go with no release. */
void clt_notify_annotated(clt_ref record);

/* At exit, after the leaks. */
void clt_notify_end(void);

#endif
