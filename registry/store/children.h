/*
 * Counts and lists of each object's children.
 *
 * Contexts and queues have children on many threads, so each has a family: a counter and a list for
 * each thread, which that thread writes with plain stores. Other parents count in `children`, as
 * pins and holds do on any record.
 *
 * A record stays on its parent's list after it dies, and moves only when a later object in it has
 * another parent. So a list is a superset of the children, and the usual create touches none.
 */
#ifndef CLT_REGISTRY_STORE_CHILDREN_H
#define CLT_REGISTRY_STORE_CHILDREN_H

#include "core/fence.h"
#include "registry/store/state.h"
#include "registry/store/thread_state.h"

/* Threads past the first CLT_OWN_SHARDS share the other shards, and count atomically. */
#define CLT_OWN_SHARDS 32
#define CLT_SHARDS 48

/* A record's `list` is its parent's ref, or this plus the ref of a shard of its parent's family. */
#define CLT_LIST_OF_FAMILY (UINT32_C(1) << 31)

/* The counters only rise, even when the family goes to another parent. */
struct clt_shard {
    uint64_t born;
    uint64_t died;
    clt_ref first_child;
} __attribute__((aligned(64)));

struct clt_family {
    struct clt_shard shards[CLT_SHARDS];
    uint64_t used; /* a bit for each shard that was ever counted in */
    clt_ref next_free;
};

static inline uint32_t clt_family_shard_for(uint32_t thread_number)
{
    return thread_number < CLT_OWN_SHARDS
               ? thread_number
               : CLT_OWN_SHARDS + thread_number % (CLT_SHARDS - CLT_OWN_SHARDS);
}

static inline bool clt_kind_has_family(clt_kind kind)
{
    return kind == CLT_CONTEXT || kind == CLT_QUEUE;
}

/* 0 for other kinds, and where there was no memory for one. */
static inline clt_ref clt_family_of(const struct clt_record *record)
{
    return clt_kind_has_family(clt_load_acquire(record->kind))
               ? (clt_ref)clt_load_acquire(record->detail)
               : 0;
}

clt_ref clt_family_new(void);
void clt_family_free(clt_ref family);

/* Counts a birth or a death in the family, with a light fence after it. */
static CLT_ALWAYS_INLINE void clt_family_count(const struct clt_thread_state *self, clt_ref ref,
                                               bool is_birth)
{
    struct clt_family *family = clt_ledger_at(ref);
    struct clt_shard *shard = &family->shards[self->shard];
    uint64_t *counter = is_birth ? &shard->born : &shard->died;
    if (clt_unlikely(!(clt_load(family->used) >> self->shard & 1)))
        clt_set_bits(family->used, UINT64_C(1) << self->shard);
    if (clt_likely(self->shard < CLT_OWN_SHARDS))
        clt_store_release(*counter, *counter + 1);
    else
        clt_add(*counter, 1);
    clt_fence_light();
}

/*
 * Makes `memo` that of `parent`, with this thread's shard as its data. False unless that is a held
 * object with a family, in which this thread may count with plain stores.
 */
bool clt_family_recall(const struct clt_thread_state *self, struct clt_memo *memo, clt_ref parent);

/* As clt_family_count, for such a memo. Check that it is current both before and after. */
static CLT_ALWAYS_INLINE void clt_family_count_own(const struct clt_memo *memo, bool is_birth)
{
    struct clt_shard *shard = memo->data;
    uint64_t *counter = is_birth ? &shard->born : &shard->died;
    clt_store_release(*counter, *counter + 1);
    clt_fence_light();
}

bool clt_family_is_empty(clt_ref ref);

static inline bool clt_family_has_children(const struct clt_record *record)
{
    clt_ref family = clt_family_of(record);
    return clt_load_ordered(record->dependents) || (family && !clt_family_is_empty(family));
}

/*
 * For a thread that has just changed the phase of the family's parent. Afterwards any other thread
 * that counts in the family either sees that phase, or has its count seen by this one.
 */
void clt_family_synchronize(const struct clt_thread_state *self, clt_ref ref);

void clt_family_relist(const struct clt_thread_state *self, clt_ref child, clt_ref parent,
                       clt_ref family);
void clt_family_unlist(clt_ref child);

static inline bool clt_family_has_list(clt_ref family, uint32_t list)
{
    return list - (CLT_LIST_OF_FAMILY + family) <
           CLT_SHARDS * sizeof(struct clt_shard) / CLT_LEDGER_UNIT;
}

/* Makes sure that `child`, which is being built, is on a list of `parent`. */
static inline void clt_family_list(const struct clt_thread_state *self, clt_ref child,
                                   uint32_t list, clt_ref parent, clt_ref family)
{
    if (clt_unlikely(!(family ? clt_family_has_list(family, list) : list == parent)))
        clt_family_relist(self, child, parent, family);
}

/* The same, for a parent whose memo clt_family_recall made. */
static inline void clt_family_list_in(const struct clt_thread_state *self, clt_ref child,
                                      uint32_t list, const struct clt_memo *parent)
{
    if (clt_unlikely(!clt_family_has_list(parent->family, list)))
        clt_family_relist(self, child, parent->ref, parent->family);
}

/* As clt_api_children. */
bool clt_family_children(uint64_t parent, uint64_t **children, size_t *count);

void clt_family_after_fork(void);

#endif
