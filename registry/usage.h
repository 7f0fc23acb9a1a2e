/* Live and peak counts and bytes. Each thread tallies its own, and adds them up in batches. */
#ifndef CLT_REGISTRY_USAGE_H
#define CLT_REGISTRY_USAGE_H

#include "registry/local.h"

#define CLT_BATCH_COUNT 32
#define CLT_BATCH_BYTES (INT64_C(1) << 20)

struct clt_total {
    struct clt_tally live; /* without the threads' own tallies */
    struct clt_tally peak;
} __attribute__((aligned(64)));

extern CLT_HIDDEN struct clt_total clt_totals[CLT_TALLIES];

void clt_usage_flush(struct clt_local *local, unsigned tally);
void clt_usage_raise_peak(unsigned tally, struct clt_tally level);
void clt_usage_blame_peak(const struct clt_record *record);
void clt_usage_after_fork(void);

/* Sizes come from the program, so sums wrap and never overflow. */
static inline int64_t clt_usage_sum(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static CLT_ALWAYS_INLINE void clt_usage_rise(struct clt_local *local, unsigned tally, int64_t bytes)
{
    struct clt_tally *own = &local->tallies[tally];
    struct clt_tally now = {own->count + 1, clt_usage_sum(own->bytes, bytes)};
    clt_store(own->count, now.count);
    clt_store(own->bytes, now.bytes);
    if (clt_unlikely(now.count > CLT_BATCH_COUNT || now.bytes > CLT_BATCH_BYTES))
        clt_usage_flush(local, tally);
}

/* A peak is noted when the level falls from it, so that growing writes nothing shared. */
static CLT_ALWAYS_INLINE void clt_usage_fall(struct clt_local *local, unsigned tally, int64_t bytes)
{
    struct clt_tally *own = &local->tallies[tally];
    const struct clt_total *total = &clt_totals[tally];
    struct clt_tally level = {clt_load(total->live.count) + own->count,
                              clt_usage_sum(clt_load(total->live.bytes), own->bytes)};
    struct clt_tally now = {own->count - 1, (int64_t)((uint64_t)own->bytes - (uint64_t)bytes)};
    if (clt_unlikely(level.count > clt_load(total->peak.count) ||
                     level.bytes > clt_load(total->peak.bytes)))
        clt_usage_raise_peak(tally, level);
    clt_store(own->count, now.count);
    clt_store(own->bytes, now.bytes);
    if (clt_unlikely(now.count < -CLT_BATCH_COUNT || now.bytes < -CLT_BATCH_BYTES))
        clt_usage_flush(local, tally);
}

static CLT_ALWAYS_INLINE void clt_usage_add(struct clt_local *local, clt_kind kind, unsigned flags,
                                            uint64_t bytes)
{
    clt_usage_rise(local, kind, (int64_t)bytes);
    if (flags & CLT_RECORD_OWNS_MEMORY)
        clt_usage_rise(local, CLT_TALLY_MEMORY, (int64_t)bytes);
}

static CLT_ALWAYS_INLINE void clt_usage_remove(struct clt_local *local,
                                               const struct clt_record *record)
{
    int64_t bytes = (int64_t)clt_load(record->bytes);
    clt_usage_fall(local, clt_load(record->kind), bytes);
    if (clt_load(record->flags) & CLT_RECORD_OWNS_MEMORY) {
        clt_usage_fall(local, CLT_TALLY_MEMORY, bytes);
        if (clt_unlikely(clt_load(record->epoch) < clt_load(clt_summary->peak_epoch)))
            clt_usage_blame_peak(record);
    }
}

#endif
