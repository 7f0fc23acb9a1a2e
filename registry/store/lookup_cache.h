/*
 * One thread's memory of a record that it is likely to need again, which saves the index lookup.
 * Nobody has to clear an entry: it counts only while the record's phase and generation are
 * unchanged.
 */
#ifndef CLT_REGISTRY_STORE_LOOKUP_CACHE_H
#define CLT_REGISTRY_STORE_LOOKUP_CACHE_H

#include "registry/store/state.h"

struct clt_cached {
    const void *handle;        /* NULL unless the object was live */
    struct clt_record *record; /* never NULL */
    uint32_t tag;              /* of its state */
    clt_ref ref;
};

/* The latest parent of a new or a destroyed object, with all that counting a child of it takes. */
struct clt_cached_parent {
    struct clt_cached object;
    struct clt_child_counter *own_counter; /* NULL unless this thread has one to itself */
    clt_ref children;                      /* 0 unless it is a shared parent */
    clt_kind kind;
};

struct clt_cached_kernel {
    struct clt_cached object;
    struct clt_arguments *arguments;
};

/* The latest object whose context was compared with another's. */
struct clt_cached_member {
    struct clt_cached object;
    clt_ref context;
};

/* Where the index had the key of the latest new object. A driver soon uses its address again. */
struct clt_cached_key {
    uint64_t key;
    const clt_ref *slot;
    struct clt_entry entry;
};

static inline struct clt_cached clt_cached_nothing(void)
{
    static struct clt_record nothing; /* no state has the tag 0 */
    return (struct clt_cached){.record = &nothing};
}

static inline struct clt_cached clt_cached_entry(const struct clt_entry *entry, const void *handle)
{
    return (struct clt_cached){handle, entry->record, clt_state_tag(entry->state), entry->ref};
}

static inline bool clt_cached_is_current(const struct clt_cached *cached)
{
    return clt_state_tag(clt_load_ordered(cached->record->state)) == cached->tag;
}

static inline bool clt_cached_is(const struct clt_cached *cached, const void *handle)
{
    return clt_likely(cached->handle == handle) && clt_likely(clt_cached_is_current(cached));
}

static inline void clt_cached_keep(struct clt_cached_key *cached, uint64_t key,
                                   const struct clt_entry *entry)
{
    /* It is void while it changes, in case a signal handler comes to use it. */
    cached->key = 0;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    cached->slot = clt_index_record_slot(entry);
    cached->entry = *entry;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    cached->key = key;
}

/* As clt_index_find_at_home. With `keeps`, what the index gave is cached. */
static CLT_ALWAYS_INLINE bool clt_cached_find(struct clt_cached_key *cached, uint64_t key,
                                              struct clt_entry *entry, bool keeps)
{
    *entry = cached->entry;
    if (clt_likely(cached->key == key) &&
        clt_likely(entry->table == clt_load_acquire(clt_index_table)) &&
        clt_likely(entry->ref == clt_load_acquire(*cached->slot)) &&
        clt_likely(clt_index_confirm(entry, key)))
        return true;
    bool found = clt_index_find_at_home(key, entry);
    if (found && keeps)
        clt_cached_keep(cached, key, entry);
    return found;
}

#endif
