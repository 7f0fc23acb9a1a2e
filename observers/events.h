/* The chain of each event, and the keys that its guards are tested with. */
#ifndef CLT_OBSERVERS_EVENTS_H
#define CLT_OBSERVERS_EVENTS_H

#include <cltrack/events.h>

#include "model/names.h"
#include "observers/chain/chain.h"

enum clt_event_id {
    CLT_EVENT_CREATED,
    CLT_EVENT_RETAINED,
    CLT_EVENT_RELEASED,
    CLT_EVENT_DESTROYED,
    CLT_EVENT_FINDING,
    CLT_EVENT_PROCESS_START,
    CLT_EVENT_PROCESS_END,
    CLT_EVENT_REWRITE,
    CLT_EVENT_ENTRY, /* plus a clt_function */
    CLT_EVENT_EXIT = CLT_EVENT_ENTRY + CLT_FUNCTION_COUNT,
    CLT_EVENT_COUNT = CLT_EVENT_EXIT + CLT_FUNCTION_COUNT,
};

extern CLT_HIDDEN struct clt_chain clt_chains[CLT_EVENT_COUNT];

/* A key has a kind in its low half, a finding above that, and two bits for a call's outcome. */
#define CLT_KEY_FINDING_SHIFT 32
#define CLT_KEY_FAILED (UINT64_C(1) << 62)
#define CLT_KEY_PLAIN (UINT64_C(1) << 63)

#define CLT_KNOWN_KINDS (CLT_KIND_BIT(CLT_KIND_COUNT) - 1)
#define CLT_ALL_FINDINGS (CLT_FINDING_BIT(CLT_FINDING_COUNT) - 1)

static inline uint64_t clt_key_of_object(clt_kind kind)
{
    return CLT_KIND_BIT(kind);
}

static inline uint64_t clt_key_of_finding(clt_finding_id id, clt_kind kind)
{
    return (uint64_t)CLT_FINDING_BIT(id) << CLT_KEY_FINDING_SHIFT | CLT_KIND_BIT(kind);
}

static inline bool clt_event_is_observed(enum clt_event_id event)
{
    return clt_chain_is_observed(&clt_chains[event]);
}

/* Runs an event's observers. False, having run none, if this thread is inside one already. */
bool clt_event_emit(enum clt_event_id event, uint64_t key, const void *payload);

/* Tells of the start or the end of this process. */
void clt_event_emit_process(enum clt_event_id event);

/* What every clt_on_ function does, for `count` events from `first`. */
clt_observer *clt_observe(enum clt_event_id first, size_t count, clt_chain_callback callback,
                          void *user, const clt_observer_options *options);

/* Tells the observers of rewrites. */
void clt_event_rewritten(const struct clt_chain_rewrite *rewrite);

#endif
