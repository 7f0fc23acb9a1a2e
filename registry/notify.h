/* Where the registry hands lifetime events and findings to observers. */
#ifndef CLT_REGISTRY_NOTIFY_H
#define CLT_REGISTRY_NOTIFY_H

#include <cltrack/observers.h>

#include "observers/events.h"
#include "registry/store/state.h"

/*
 * Each is called with no lock held. `record` cannot die or be reused during the call.
 *
 *   created    the record is held, before the program has the handle
 *   retained   after the count rose; also when a failed release is rolled back
 *   released   before the driver sees it, so the handle is still good
 *   destroyed  after the driver's release; before the parent's own `destroyed`
 */
enum clt_lifetime {
    CLT_LIFETIME_CREATED = CLT_EVENT_CREATED,
    CLT_LIFETIME_RETAINED = CLT_EVENT_RETAINED,
    CLT_LIFETIME_RELEASED = CLT_EVENT_RELEASED,
    CLT_LIFETIME_DESTROYED = CLT_EVENT_DESTROYED,
};

/* One load. The registry asks first, and captures a site only for an event that is observed. */
static inline bool clt_notify_wanted(enum clt_lifetime event)
{
    return clt_event_is_observed((enum clt_event_id)event);
}

/* `references` is the count after the event. */
void clt_notify_lifetime(enum clt_lifetime event, clt_ref record, clt_ref site,
                         uint32_t references);

void clt_notify_deliver(const struct clt_chain *chain, uint64_t key, const clt_object_event *event);

/* As clt_notify_lifetime, for a hot path that has the record and knows its kind. */
static CLT_ALWAYS_INLINE void clt_notify_inline(enum clt_lifetime event,
                                                const struct clt_record *record,
                                                uint64_t generation, clt_kind kind, clt_ref site,
                                                uint32_t references)
{
    const uint64_t *handle = kind == CLT_MAPPING ? &record->detail : &record->handle;
    clt_ref parent = clt_load(record->parent);
    clt_object_event told = {
        .size = sizeof told,
        .handle = (void *)(uintptr_t)clt_load(*handle),
        .parent =
            clt_likely(parent) ? (void *)(uintptr_t)clt_load(clt_record_at(parent)->handle) : NULL,
        .bytes = clt_load(record->bytes),
        .generation = generation,
        .kind = kind,
        .references = references,
        .site = site,
        .owns_memory = kind == CLT_BUFFER || (clt_load(record->flags) & CLT_RECORD_OWNS_MEMORY),
    };
    clt_notify_deliver(&clt_chains[event], clt_key_of_object(kind), &told);
}

/* Every occurrence of a misuse finding, before the call is forwarded. */
void clt_notify_finding(const struct clt_ledger_finding *finding, const void *handle,
                        bool suppressed);

/* After a live record's name, flags or holds have changed, or it was let go with no release. */
void clt_notify_annotated(clt_ref record);

/*
 * Called once the ledger is open, and again in a forked child that has opened its own. The first
 * call loads the plug-ins that the options name.
 */
void clt_notify_start(void);

/* Called after the program's exit code and before the final report: tells observers of leaks. */
void clt_notify_exit(void);

#endif
