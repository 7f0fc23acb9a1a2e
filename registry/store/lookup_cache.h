/*
 * A thread's memory of a held object that it is likely to meet again, which saves the index lookup.
 * Nobody has to clear one: it counts only while the record's phase and generation are unchanged.
 */
#ifndef CLT_REGISTRY_STORE_LOOKUP_CACHE_H
#define CLT_REGISTRY_STORE_LOOKUP_CACHE_H

#include "registry/store/state.h"

struct clt_memo {
    const void *handle;
    const struct clt_record *record; /* never NULL */
    void *data;
    clt_ref ref;
    clt_ref family;
    uint32_t mark; /* the record's state without its references */
};

/* What a thread remembers of its events, or of its buffers. */
struct clt_lane {
    struct clt_memo parent; /* its data is this thread's shard of the family */
    const clt_ref *slot;    /* where the index has the ref of `newest` */
    uint64_t key;           /* of `newest` */
    struct clt_entry
        newest; /* its state is HELD with one reference, whatever the record's is now */
};

static inline uint32_t clt_memo_mark(uint64_t state)
{
    return (uint32_t)(state >> CLT_STATE_PHASE_SHIFT);
}

static inline struct clt_memo clt_memo_of_nothing(void)
{
    static const struct clt_record nothing;
    return (struct clt_memo){.record = &nothing, .mark = CLT_PHASE_HELD};
}

static inline struct clt_lane clt_lane_of_nothing(void)
{
    struct clt_memo nothing = clt_memo_of_nothing();
    struct clt_entry newest = {(struct clt_record *)nothing.record,
                               .state = clt_state_with(0, CLT_PHASE_HELD, 1)};
    return (struct clt_lane){.parent = nothing, .newest = newest};
}

/* Field by field: a wider load would stall on a recent store to just one of them. */
static inline struct clt_entry clt_lane_newest(const struct clt_lane *lane)
{
    const struct clt_entry *newest = &lane->newest;
    return (struct clt_entry){clt_load(newest->record), clt_load(newest->ref),
                              clt_load(newest->state), clt_load(newest->key),
                              clt_load(newest->table)};
}

static inline bool clt_memo_is_current(const struct clt_memo *memo)
{
    return clt_memo_mark(clt_load_ordered(memo->record->state)) == memo->mark;
}

static inline bool clt_memo_is_of(const struct clt_memo *memo, const void *handle)
{
    return clt_likely(memo->handle == handle) && clt_likely(clt_memo_is_current(memo));
}

#endif
