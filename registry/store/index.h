/*
 * The index from handle to record. Reading it takes no lock and writes nothing.
 *
 * A bucket is one cache line. An entry never moves within a table, and a bucket counts the entries
 * that passed it by, so removal leaves no marker. While an object is held, its key carries a hint:
 * the top byte is XORed with its clt_handle_type. Most checks end there, without touching the
 * record.
 */
#ifndef CLT_REGISTRY_STORE_INDEX_H
#define CLT_REGISTRY_STORE_INDEX_H

#include "core/fork.h"
#include "core/ledger/ledger.h"
#include "registry/layout.h"

#define CLT_BUCKET_SLOTS 5
#define CLT_HINT_SHIFT 56

struct clt_bucket {
    uint64_t keys[CLT_BUCKET_SLOTS];
    clt_ref records[CLT_BUCKET_SLOTS];
    uint32_t passed;
} __attribute__((aligned(64)));

/* The address of the buckets, plus CLT_INDEX_GROWING, plus the hash's right shift (six bits). */
extern CLT_HIDDEN uintptr_t clt_index_table;
#define CLT_INDEX_GROWING 64
/* Large, so that two threads' handles seldom share a bucket. Untouched pages cost nothing. */
#define CLT_INDEX_FIRST_SHIFT (64 - 15)

/* Fibonacci hashing. The multiplier's low byte is zero, so a key's top byte does not count. */
static inline uint64_t clt_index_hash(uint64_t key)
{
    return key * UINT64_C(0x9e3779b97f4a7d00);
}

static inline struct clt_bucket *clt_index_buckets(uintptr_t table)
{
    return (struct clt_bucket *)(table & ~(uintptr_t)127);
}

static inline struct clt_bucket *clt_index_home(uintptr_t table, uint64_t key)
{
    return clt_index_buckets(table) + (clt_index_hash(key) >> (table & 63));
}

/* Whether `key` is `handle` with a hint that `type` accepts. The rotation spares two registers. */
static CLT_ALWAYS_INLINE bool clt_key_says_held(uint64_t key, const void *handle,
                                                enum clt_handle_type type)
{
    uint64_t hint = key ^ (uintptr_t)handle;
    return (hint << (64 - CLT_HINT_SHIFT) | hint >> CLT_HINT_SHIFT) - type <= clt_type_slack(type);
}

/* True only of a held object that `type` accepts. False proves nothing. */
static CLT_ALWAYS_INLINE bool clt_index_says_held(const void *handle, enum clt_handle_type type)
{
    uintptr_t table = clt_load_acquire(clt_index_table);
    const struct clt_bucket *bucket = clt_index_home(table, (uintptr_t)handle);
    /* The first table is mostly empty, and small enough for the processor's cache. */
    if (clt_likely((table & 63) == CLT_INDEX_FIRST_SHIFT) &&
        clt_likely(clt_key_says_held(clt_load(bucket->keys[0]), handle, type)))
        return true;
    bool found = false;
    /* No early exit: a branch on the slot would be mispredicted, and wait for the cache miss. */
#pragma GCC unroll 5
    for (int slot = 0; slot < CLT_BUCKET_SLOTS; slot++) {
        found |= clt_key_says_held(clt_load(bucket->keys[slot]), handle, type);
        /* One key at a time, or every wrapper would save five registers for them. */
        __asm__ volatile("" : "+r"(found));
    }
    return found;
}

/* The same for an array of `count` handles, or NULL. */
static CLT_ALWAYS_INLINE bool clt_index_says_all_held(const void *handles, size_t count,
                                                      enum clt_handle_type type)
{
    while (clt_unlikely(handles) && count > 0)
        if (!clt_index_says_held(((const void *const *)handles)[--count], type))
            return false;
    return true;
}

static inline struct clt_record *clt_record_at(clt_ref ref)
{
    return (struct clt_record *)clt_ledger_at(ref);
}

struct clt_entry {
    struct clt_record *record; /* NULL when there is none */
    clt_ref ref;
    uint64_t state;  /* the record's, at a moment when its handle was this key */
    uint64_t *key;   /* where the hint goes */
    uintptr_t table; /* clt_index_table when it was found */
};

/* Reads the entry's state. Its slot or record may be changing hands: the record has the last word.
 */
static CLT_ALWAYS_INLINE bool clt_index_confirm(struct clt_entry *entry, uint64_t key)
{
    entry->state = clt_load_acquire(entry->record->state);
    return clt_load_acquire(entry->record->handle) == key;
}

static CLT_ALWAYS_INLINE bool clt_index_search_bucket(struct clt_bucket *bucket, uint64_t key,
                                                      struct clt_entry *entry)
{
#pragma GCC unroll 5
    for (int slot = 0; slot < CLT_BUCKET_SLOTS; slot++) {
        if (clt_unlikely((clt_load_acquire(bucket->keys[slot]) ^ key) << (64 - CLT_HINT_SHIFT)))
            continue;
        clt_ref ref = clt_load_acquire(bucket->records[slot]);
        if (clt_unlikely(!ref))
            continue;
        struct clt_entry found = {clt_record_at(ref), ref, 0, &bucket->keys[slot], entry->table};
        if (clt_likely(clt_index_confirm(&found, key))) {
            *entry = found;
            return true;
        }
    }
    return false;
}

/* Looks only where a key nearly always is, and calls nothing. False proves nothing. */
static CLT_ALWAYS_INLINE bool clt_index_find_at_home(uint64_t key, struct clt_entry *entry)
{
    entry->table = clt_load_acquire(clt_index_table);
    return clt_likely(clt_index_search_bucket(clt_index_home(entry->table, key), key, entry));
}

/* For a key that is likely to be put or removed soon. */
static inline void clt_index_prefetch(uint64_t key)
{
    __builtin_prefetch(clt_index_home(clt_load(clt_index_table), key), 1);
}

struct clt_entry clt_index_search(uint64_t key);

static CLT_ALWAYS_INLINE struct clt_entry clt_index_find(uint64_t key)
{
    clt_fork_notice();
    struct clt_entry entry = {.table = clt_load_acquire(clt_index_table)};
    struct clt_bucket *home = clt_index_home(entry.table, key);
    if (clt_likely(clt_index_search_bucket(home, key, &entry)))
        return entry;
    /* A table that has been replaced reads as empty. */
    if (!clt_load_acquire(home->passed) && clt_load(clt_index_table) == entry.table)
        return entry;
    return clt_index_search(key);
}

static inline struct clt_bucket *clt_index_bucket_of(const struct clt_entry *entry)
{
    return (struct clt_bucket *)((uintptr_t)entry->key & ~(sizeof(struct clt_bucket) - 1));
}

static inline clt_ref *clt_index_record_slot(const struct clt_entry *entry)
{
    struct clt_bucket *bucket = clt_index_bucket_of(entry);
    return &bucket->records[entry->key - bucket->keys];
}

/* For the creator of a record, once it is held. A hint lost to growth only slows the check. */
static inline void clt_index_set_hint(const struct clt_entry *entry, uint64_t key, clt_kind kind)
{
    clt_store_release(*entry->key, key ^ (uint64_t)clt_type_of(kind) << CLT_HINT_SHIFT);
}

/* Call this before the state leaves HELD, and clt_index_confirm_cleared after that exchange. */
static inline void clt_index_clear_hint(const struct clt_entry *entry, uint64_t key)
{
    clt_store_release(*entry->key, key);
}

/* The same without an entry, and safe from growth. */
void clt_index_clear_hint_of(uint64_t key, clt_ref ref);

static inline void clt_index_confirm_cleared(const struct clt_entry *entry, uint64_t key)
{
    /* Growth that starts after this load sees the cleared hint; earlier growth may have copied it.
     */
    if (clt_unlikely(clt_load_ordered(clt_index_table) !=
                     (entry->table & ~(uintptr_t)CLT_INDEX_GROWING)))
        clt_index_clear_hint_of(key, entry->ref);
}

enum clt_put {
    CLT_PUT_DONE,
    CLT_PUT_RACED, /* another thread has put a record under this key */
    CLT_PUT_NO_MEMORY,
};

/*
 * Makes `key` lead to entry->ref, whose handle is already `key`, in place of `old` or of nothing.
 * Sets entry->key and entry->table.
 */
enum clt_put clt_index_put(uint64_t key, clt_ref old, struct clt_entry *entry);

/* Removes `key`, if it still leads to `ref`. */
void clt_index_remove(uint64_t key, clt_ref ref);

/* Whether a process that this one was forked from knew `key`. A child's own index starts empty. */
bool clt_index_was_inherited(uint64_t key);
/* Whether this process, or one that it was forked from, has known any key. */
bool clt_index_was_ever_used(void);

#endif
