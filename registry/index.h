/*
 * The index from handle to record. Reading it takes no lock and writes nothing.
 *
 * A bucket is one cache line. An entry never moves within a table, and a bucket counts the entries
 * that passed it by, so removal leaves no tombstone. A key's top byte is XORed with the object's
 * clt_expect code while it is held: most checks end there, without touching the record.
 */
#ifndef CLT_REGISTRY_INDEX_H
#define CLT_REGISTRY_INDEX_H

#include "core/ledger.h"
#include "registry/expect.h"
#include "registry/layout.h"

#define CLT_BUCKET_SLOTS 5
#define CLT_HINT_SHIFT 56

struct clt_bucket {
    uint64_t keys[CLT_BUCKET_SLOTS];
    clt_ref records[CLT_BUCKET_SLOTS];
    uint32_t passed;
} __attribute__((aligned(64)));

/* The address of the buckets, with the hash's right shift in the low six bits. */
extern CLT_HIDDEN uintptr_t clt_index_table;

static inline uint64_t clt_index_hash(uint64_t key)
{
    return key * UINT64_C(0x9e3779b97f4a7c15);
}

static inline struct clt_bucket *clt_index_home(uintptr_t table, uint64_t key)
{
    return (struct clt_bucket *)(table & ~(uintptr_t)63) + (clt_index_hash(key) >> (table & 63));
}

/* True only of a held object that meets `expect`. False proves nothing. */
static CLT_ALWAYS_INLINE bool clt_index_says_held(const void *handle, enum clt_expect expect)
{
    const struct clt_bucket *bucket =
        clt_index_home(clt_load_acquire(clt_index_table), (uintptr_t)handle);
    uint64_t want = (uintptr_t)handle ^ (uint64_t)expect << CLT_HINT_SHIFT;
    uint64_t care = ~((uint64_t)clt_expect_slack(expect) << CLT_HINT_SHIFT);
    bool found = false;
    /* No early exit: a branch on the slot would be mispredicted, and wait for the cache miss. */
#pragma GCC unroll 5
    for (int slot = 0; slot < CLT_BUCKET_SLOTS; slot++)
        found |= ((clt_load(bucket->keys[slot]) ^ want) & care) == 0;
    return found;
}

#endif
