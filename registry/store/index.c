/* Writes to the index, and its growth. */
#include "registry/store/index.h"

#include <sys/mman.h>

#include "core/alloc.h"
#include "core/fork.h"
#include "core/lock.h"

#define STRIPE_BITS 6
#define STRIPES (1 << STRIPE_BITS)
#define EMPTY_SHIFT 63
#define GROW_AT_PERCENT 70
/* The first table is left early: clt_index_says_held bets on its keys being in their first slot. */
#define FIRST_GROW_AT_PERCENT 8
#define FULL_AT_PERCENT 90
#define INHERITED_MAX 8

/*
 * A stripe's lock covers the keys whose hash starts with its number. Its entries may spill into the
 * buckets of the next stripe, so slots and `passed` still change by atomic operations.
 */
struct stripe {
    struct clt_spinlock lock;
    size_t count;
} __attribute__((aligned(64)));

static struct stripe stripes[STRIPES];
static struct clt_mutex growth_lock;
static struct clt_bucket empty[2] __attribute__((aligned(128)));
uintptr_t clt_index_table = (uintptr_t)empty + EMPTY_SHIFT;

static uintptr_t inherited[INHERITED_MAX];
static unsigned inherited_count;

static size_t bucket_count(uintptr_t table)
{
    return (size_t)1 << (64 - (table & 63));
}

static struct clt_bucket *next_bucket(uintptr_t table, struct clt_bucket *bucket)
{
    struct clt_bucket *first = clt_index_buckets(table);
    return bucket + 1 == first + bucket_count(table) ? first : bucket + 1;
}

static size_t stripe_limit(uintptr_t table, size_t percent)
{
    if ((table & 63) == CLT_INDEX_FIRST_SHIFT && percent == GROW_AT_PERCENT)
        percent = FIRST_GROW_AT_PERCENT;
    return bucket_count(table) * CLT_BUCKET_SLOTS / STRIPES * percent / 100;
}

static struct stripe *lock_stripe(uint64_t key)
{
    struct stripe *stripe = &stripes[clt_index_hash(key) >> (64 - STRIPE_BITS)];
    clt_spin_lock(&stripe->lock);
    return stripe;
}

static CLT_ALWAYS_INLINE struct clt_entry search(uintptr_t table, uint64_t key)
{
    struct clt_entry entry = {.table = table};
    struct clt_bucket *home = clt_index_home(table, key), *bucket = home;
    while (!clt_index_search_bucket(bucket, key, &entry) && clt_load_acquire(bucket->passed) &&
           (bucket = next_bucket(table, bucket)) != home)
        continue;
    return entry;
}

struct clt_entry clt_index_search(uint64_t key)
{
    struct clt_entry entry;
    do
        entry = search(clt_load_acquire(clt_index_table), key);
    while (!entry.record && entry.table != clt_load(clt_index_table));
    return entry;
}

static uint64_t *insert(uintptr_t table, uint64_t key, clt_ref ref)
{
    for (struct clt_bucket *bucket = clt_index_home(table, key);;
         bucket = next_bucket(table, bucket)) {
        for (int slot = 0; slot < CLT_BUCKET_SLOTS; slot++) {
            clt_ref none = 0;
            if (!clt_load(bucket->records[slot]) && clt_cas(bucket->records[slot], &none, ref)) {
                clt_store_release(bucket->keys[slot], key);
                return &bucket->keys[slot];
            }
        }
        clt_add(bucket->passed, 1);
    }
}

/* As insert, into a table that no other thread can see yet. */
static void insert_privately(uintptr_t table, uint64_t key, clt_ref ref)
{
    struct clt_bucket *bucket = clt_index_home(table, key);
    for (; bucket->records[CLT_BUCKET_SLOTS - 1]; bucket = next_bucket(table, bucket))
        bucket->passed++;
    int slot = 0;
    while (bucket->records[slot])
        slot++;
    bucket->keys[slot] = key;
    bucket->records[slot] = ref;
}

static void move_entries(uintptr_t from, uintptr_t to)
{
    for (int i = 0; i < STRIPES; i++) {
        /* Writers that come after this wait for growth_lock; this waits for those under way. */
        clt_spin_lock(&stripes[i].lock);
        clt_spin_unlock(&stripes[i].lock);
    }
    struct clt_bucket *buckets = clt_index_buckets(from);
    for (size_t i = 0; i < bucket_count(from); i++)
        for (int slot = 0; slot < CLT_BUCKET_SLOTS; slot++)
            if (clt_load(buckets[i].records[slot]))
                insert_privately(to, clt_load(buckets[i].keys[slot]),
                                 clt_load(buckets[i].records[slot]));
}

/* Replaces the table `old` by a larger one, unless another thread has. False without memory. */
static CLT_COLD bool grow(uintptr_t old)
{
    clt_mutex_lock(&growth_lock);
    bool is_first = clt_index_buckets(old) == empty;
    uintptr_t shift = is_first ? CLT_INDEX_FIRST_SHIFT : (old & 63) - 1;
    size_t size = bucket_count(shift) * sizeof(struct clt_bucket);
    void *buckets = clt_load(clt_index_table) == old ? clt_alloc_pages(size) : NULL;
    if (buckets) {
        if (!is_first)
            madvise(buckets, size, MADV_HUGEPAGE);
        clt_set_bits(clt_index_table, CLT_INDEX_GROWING);
        move_entries(old, (uintptr_t)buckets + shift);
        clt_exchange(clt_index_table, (uintptr_t)buckets + shift);
        /* Readers may still be in the old table, so it stays mapped and only its memory goes. */
        if (!is_first)
            madvise(clt_index_buckets(old), size / 2, MADV_DONTNEED);
    }
    bool grown = clt_load(clt_index_table) != old;
    clt_mutex_unlock(&growth_lock);
    return grown;
}

/* Locks the key's stripe at a moment when the table is not growing, and searches. */
static CLT_ALWAYS_INLINE struct stripe *begin_write(uint64_t key, struct clt_entry *found)
{
    for (;;) {
        struct stripe *stripe = lock_stripe(key);
        uintptr_t table = clt_load_acquire(clt_index_table);
        if (clt_likely(!(table & CLT_INDEX_GROWING))) {
            *found = search(table, key);
            return stripe;
        }
        clt_spin_unlock(&stripe->lock);
        clt_mutex_lock(&growth_lock);
        clt_mutex_unlock(&growth_lock);
    }
}

enum clt_put clt_index_put(uint64_t key, clt_ref old, struct clt_entry *entry)
{
    struct clt_entry found;
    struct stripe *stripe;
    bool has_room;
    for (size_t percent = GROW_AT_PERCENT;;) {
        stripe = begin_write(key, &found);
        has_room = stripe->count < stripe_limit(found.table, percent);
        if (clt_likely(has_room) || found.record || percent == FULL_AT_PERCENT)
            break;
        clt_spin_unlock(&stripe->lock);
        if (!grow(found.table))
            percent = FULL_AT_PERCENT;
    }

    enum clt_put result = CLT_PUT_DONE;
    entry->table = found.table;
    if (found.record && found.ref != old) {
        result = CLT_PUT_RACED;
    } else if (found.record) {
        clt_store_release(*found.key, key);
        clt_store_release(*clt_index_record_slot(&found), entry->ref);
        entry->key = found.key;
    } else if (has_room) {
        entry->key = insert(found.table, key, entry->ref);
        stripe->count++;
    } else {
        result = CLT_PUT_NO_MEMORY;
    }
    clt_spin_unlock(&stripe->lock);
    return result;
}

void clt_index_remove(uint64_t key, clt_ref ref)
{
    struct clt_entry found;
    struct stripe *stripe = begin_write(key, &found);
    if (found.record && found.ref == ref) {
        clt_store(*found.key, 0);
        clt_store_release(*clt_index_record_slot(&found), 0);
        for (struct clt_bucket *bucket = clt_index_home(found.table, key);
             bucket != clt_index_bucket_of(&found); bucket = next_bucket(found.table, bucket))
            clt_sub(bucket->passed, 1);
        stripe->count--;
    }
    clt_spin_unlock(&stripe->lock);
}

void clt_index_clear_hint_of(uint64_t key, clt_ref ref)
{
    struct clt_entry found;
    struct stripe *stripe = begin_write(key, &found);
    if (found.record && found.ref == ref)
        clt_index_clear_hint(&found, key);
    clt_spin_unlock(&stripe->lock);
}

static void after_fork(void)
{
    if (clt_index_buckets(clt_index_table) != empty && inherited_count < INHERITED_MAX)
        inherited[inherited_count++] = clt_index_table;
    clt_index_table = (uintptr_t)empty + EMPTY_SHIFT;
    growth_lock = (struct clt_mutex){0};
    for (int i = 0; i < STRIPES; i++)
        stripes[i] = (struct stripe){0};
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static bool has_key(uintptr_t table, uint64_t key)
{
    struct clt_bucket *bucket = clt_index_home(table, key);
    for (size_t left = bucket_count(table); left > 0; left--) {
        for (int slot = 0; slot < CLT_BUCKET_SLOTS; slot++)
            if ((bucket->keys[slot] ^ key) << (64 - CLT_HINT_SHIFT) == 0)
                return true;
        if (!bucket->passed)
            break;
        bucket = next_bucket(table, bucket);
    }
    return false;
}

bool clt_index_was_inherited(uint64_t key)
{
    for (unsigned i = 0; i < inherited_count; i++)
        if (has_key(inherited[i], key))
            return true;
    return false;
}

bool clt_index_was_ever_used(void)
{
    return inherited_count || clt_index_buckets(clt_load(clt_index_table)) != empty;
}
