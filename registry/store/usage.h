/* Live and peak counts and bytes. Each thread tallies its own, and adds them up in batches. */
#ifndef CLT_REGISTRY_STORE_USAGE_H
#define CLT_REGISTRY_STORE_USAGE_H

#include "registry/store/thread_state.h"

#define CLT_BATCH_COUNT 32
#define CLT_BATCH_BYTES (INT64_C(1) << 20)

struct clt_total {
    struct clt_tally room; /* the peak less what is live, without the threads' own tallies */
    struct clt_tally peak;
} __attribute__((aligned(64)));

extern CLT_HIDDEN struct clt_total clt_totals[CLT_TALLIES];

CLT_COLD void clt_usage_flush(struct clt_thread_state *self, unsigned tally);
CLT_COLD void clt_usage_raise_peak(const struct clt_thread_state *self, unsigned tally);
/* Adds the bytes of a dying record, which was live at the peak, to its site's share of that. */
void clt_usage_blame_peak(const struct clt_record *record);

/* The usage of a recorded process, put aside while replay's one thread counts another's. */
struct clt_saved_usage {
    struct clt_tally room[CLT_TALLIES];
    struct clt_tally peak[CLT_TALLIES];
};

void clt_usage_save(struct clt_thread_state *self, struct clt_saved_usage *saved);
void clt_usage_restore(struct clt_thread_state *self, const struct clt_saved_usage *saved);

/* Sizes come from the program, so sums wrap and never overflow. */
static inline int64_t clt_usage_sum(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static inline int64_t clt_usage_less(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a - (uint64_t)b);
}

/* False where the compiler knows that there are no bytes, as for an event. */
static CLT_ALWAYS_INLINE bool clt_usage_may_have(int64_t bytes)
{
    return !__builtin_constant_p(bytes) || bytes != 0;
}

static CLT_ALWAYS_INLINE void clt_usage_rise(struct clt_thread_state *self, unsigned tally,
                                             int64_t bytes)
{
    struct clt_tally *own = &self->tallies[tally];
    struct clt_tally now = {own->count + 1, clt_usage_sum(own->bytes, bytes)};
    clt_store(own->count, now.count);
    if (clt_usage_may_have(bytes))
        clt_store(own->bytes, now.bytes);
    if (clt_unlikely(now.count > CLT_BATCH_COUNT) ||
        clt_unlikely(clt_usage_may_have(bytes) && now.bytes > CLT_BATCH_BYTES))
        clt_usage_flush(self, tally);
}

/* A peak is noted when the level falls from it, so that growing writes nothing shared. */
static CLT_ALWAYS_INLINE void clt_usage_fall(struct clt_thread_state *self, unsigned tally,
                                             int64_t bytes)
{
    struct clt_tally *own = &self->tallies[tally];
    const struct clt_total *total = &clt_totals[tally];
    bool has_bytes = clt_usage_may_have(bytes);
    struct clt_tally was = *own;
    if (clt_unlikely(was.count > clt_load(total->room.count)) ||
        clt_unlikely(has_bytes && was.bytes > clt_load(total->room.bytes)))
        clt_usage_raise_peak(self, tally);
    struct clt_tally now = {was.count - 1, clt_usage_less(was.bytes, bytes)};
    clt_store(own->count, now.count);
    if (has_bytes)
        clt_store(own->bytes, now.bytes);
    if (clt_unlikely(now.count < -CLT_BATCH_COUNT) ||
        clt_unlikely(has_bytes && now.bytes < -CLT_BATCH_BYTES))
        clt_usage_flush(self, tally);
}

static CLT_ALWAYS_INLINE void clt_usage_add(struct clt_thread_state *self, clt_kind kind,
                                            unsigned flags, uint64_t bytes)
{
    clt_usage_rise(self, kind, (int64_t)bytes);
    if (clt_likely(flags & CLT_RECORD_OWNS_MEMORY))
        clt_usage_rise(self, CLT_TALLY_MEMORY, (int64_t)bytes);
}

static CLT_ALWAYS_INLINE void clt_usage_remove(struct clt_thread_state *self,
                                               const struct clt_record *record, clt_kind kind)
{
    if (kind == CLT_EVENT) {
        clt_usage_fall(self, CLT_EVENT, 0);
        return;
    }
    int64_t bytes = (int64_t)clt_load(record->bytes);
    clt_usage_fall(self, kind, bytes);
    if (clt_likely(clt_load(record->flags) & CLT_RECORD_OWNS_MEMORY)) {
        clt_usage_fall(self, CLT_TALLY_MEMORY, bytes);
        if (clt_unlikely(clt_load(record->epoch) < clt_load(clt_summary->peak_epoch)))
            clt_usage_blame_peak(record);
    }
}

#endif
