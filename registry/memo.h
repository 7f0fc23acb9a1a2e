/*
 * A thread's memory of a held object that it is likely to meet again, which saves the index lookup.
 * Nobody has to clear one: it counts only while the record's phase and generation are unchanged.
 */
#ifndef CLT_REGISTRY_MEMO_H
#define CLT_REGISTRY_MEMO_H

#include "registry/layout.h"

struct clt_memo {
    const void *handle;
    const struct clt_record *record; /* never NULL */
    void *data;
    clt_ref ref;
    clt_ref family;
    uint32_t mark; /* the record's state without its references */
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

static inline bool clt_memo_is_current(const struct clt_memo *memo)
{
    return clt_memo_mark(clt_load_ordered(memo->record->state)) == memo->mark;
}

static inline bool clt_memo_is_of(const struct clt_memo *memo, const void *handle)
{
    return clt_likely(memo->handle == handle) && clt_likely(clt_memo_is_current(memo));
}

#endif
