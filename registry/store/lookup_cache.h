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

static inline struct clt_cached clt_cached_nothing(void)
{
    static struct clt_record nothing; /* whose tag is 0 */
    return (struct clt_cached){.record = &nothing, .tag = 1};
}

static inline struct clt_cached clt_cached_entry(const struct clt_entry *entry, const void *handle)
{
    return (struct clt_cached){handle, entry->record, clt_state_tag(entry->state), entry->ref};
}

static inline bool clt_cached_is_current(const struct clt_cached *cached)
{
    return clt_record_tag(cached->record) == cached->tag;
}

static inline bool clt_cached_is(const struct clt_cached *cached, const void *handle)
{
    return clt_likely(cached->handle == handle) && clt_likely(clt_cached_is_current(cached));
}

#endif
