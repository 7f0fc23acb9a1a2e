/*
 * Counts and lists of each object's children.
 *
 * A shared parent, which is a context or a queue, gets children on many threads. So it has a
 * counter and a list for each thread, which that thread writes with plain stores. Any other parent
 * counts its children in its record's `dependents`, together with its pins.
 *
 * A record stays on its parent's list after it dies, and moves only when a later object in it has
 * another parent. So a list is a superset of the children, and most creates touch none.
 */
#ifndef CLT_REGISTRY_STORE_CHILDREN_H
#define CLT_REGISTRY_STORE_CHILDREN_H

#include "core/fence.h"
#include "registry/store/thread_state.h"

/* Threads past the first CLT_OWN_COUNTERS share the other counters, and count atomically. */
#define CLT_OWN_COUNTERS 32
#define CLT_COUNTERS 48

/* A record's `list` is its parent's ref, or this plus the ref of one of its parent's counters. */
#define CLT_LIST_OF_COUNTER (UINT32_C(1) << 31)

/* The two counts only rise, even when the counter goes to another parent. */
struct clt_child_counter {
    uint64_t joined;
    uint64_t left;
    clt_ref first_child;
} __attribute__((aligned(64)));

struct clt_children {
    struct clt_child_counter counters[CLT_COUNTERS];
    uint64_t used; /* a bit for each counter that a thread has taken up */
    clt_ref next_free;
};

/* A record's clt_children; 0 unless it is a shared parent that has them. It is of one of `kinds`.
 */
static CLT_ALWAYS_INLINE clt_ref clt_children_of(const struct clt_record *record, clt_kinds kinds)
{
    return clt_record_has(record, kinds & CLT_TRAIT_SHARED_PARENT)
               ? (clt_ref)clt_load_acquire(record->children)
               : 0;
}

clt_ref clt_children_new(void);
void clt_children_free(clt_ref children);

/* Makes `parent` stand for whatever the record at `ref` holds now. */
void clt_children_cache_parent(const struct clt_thread_state *self,
                               struct clt_cached_parent *parent, clt_ref ref);

/* In the counter of a shared parent that this thread has in common with others. */
void clt_children_count_atomically(const struct clt_thread_state *self,
                                   const struct clt_cached_parent *parent, bool joins);

/* Counts a child that joins or leaves, with a light fence after it. */
static CLT_ALWAYS_INLINE void clt_children_count(const struct clt_thread_state *self,
                                                 const struct clt_cached_parent *parent, bool joins)
{
    struct clt_child_counter *counter = parent->own_counter;
    if (clt_unlikely(!counter)) {
        if (parent->children)
            clt_children_count_atomically(self, parent, joins);
        else
            clt_add(parent->object.record->dependents, joins ? 1 : -1);
        return;
    }
    uint64_t *count = joins ? &counter->joined : &counter->left;
    clt_store_release(*count, *count + 1);
    clt_fence_light();
}

bool clt_children_are_gone(clt_ref children);

/* Whether a child or a pin keeps the record alive. */
static CLT_ALWAYS_INLINE bool clt_has_dependents(const struct clt_record *record, clt_ref children)
{
    return clt_unlikely(clt_load_ordered(record->dependents)) ||
           (children && !clt_children_are_gone(children));
}

/*
 * For a thread that has just changed the phase of a shared parent. Afterwards any other thread that
 * counts a child either sees that phase, or has its count seen by this one. Accepts 0.
 */
void clt_children_synchronize(const struct clt_thread_state *self, clt_ref children);

void clt_children_relist(const struct clt_thread_state *self, clt_ref child, clt_ref parent,
                         clt_ref children);
void clt_children_unlist(clt_ref child);

/* Makes sure that `child`, which is being built and is on `list`, is on a list of its parent. */
static inline void clt_children_list(const struct clt_thread_state *self, clt_ref child,
                                     uint32_t list, clt_ref parent, clt_ref children)
{
    const uint32_t span = CLT_COUNTERS * sizeof(struct clt_child_counter) / CLT_LEDGER_UNIT;
    if (clt_unlikely(children ? list - (CLT_LIST_OF_COUNTER + children) >= span : list != parent))
        clt_children_relist(self, child, parent, children);
}

/*
 * The ids of the live children of a live object, in an array to clt_free, in time linear in their
 * number. Returns false when there is no memory. With no child, `*ids` is NULL.
 */
bool clt_children_ids(clt_object_id parent, clt_object_id **ids, size_t *count);

#endif
