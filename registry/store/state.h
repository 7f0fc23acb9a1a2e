/* Changes to a record's state word, and the ids that name one life of a record. */
#ifndef CLT_REGISTRY_STORE_STATE_H
#define CLT_REGISTRY_STORE_STATE_H

#include "registry/store/index.h"

#define CLT_STATE_GENERATION (UINT64_C(1) << CLT_STATE_GENERATION_SHIFT)

/* `state` with another phase and count. */
static inline uint64_t clt_state_with(uint64_t state, enum clt_phase phase, uint32_t references)
{
    return (state & (-CLT_STATE_GENERATION | CLT_STATE_IN_HISTORY)) |
           (uint64_t)phase << CLT_STATE_PHASE_SHIFT | references;
}

/* `state`, whose phase is known to be `from`, in another phase. It is one addition. */
static inline uint64_t clt_state_moved(uint64_t state, enum clt_phase from, enum clt_phase to)
{
    return state + (((uint64_t)to - from) << CLT_STATE_PHASE_SHIFT);
}

/* The state in which a record's next life begins. It is `from`, FREE or DEAD, and so has no count.
 */
static inline uint64_t clt_state_next_life(uint64_t state, enum clt_phase from)
{
    return clt_state_moved(state, from, CLT_PHASE_BUILDING) + CLT_STATE_GENERATION;
}

/*
 * An id names one life of one record: the record's ref above its generation. It is at least 1 <<
 * 32, so smaller values are free for other meanings. The public structs call it `generation`.
 */
typedef uint64_t clt_object_id;

static inline clt_object_id clt_id_make(clt_ref record, uint64_t state)
{
    return (uint64_t)record << 32 | clt_state_generation(state);
}

static inline clt_ref clt_id_ref(clt_object_id id)
{
    return (clt_ref)(id >> 32);
}

static inline struct clt_record *clt_id_record(clt_object_id id)
{
    return clt_record_at(clt_id_ref(id));
}

static inline bool clt_id_matches(clt_object_id id, uint64_t state)
{
    return clt_state_generation(state) == (uint32_t)id;
}

/* A tag, the upper half, is the same for every state of one generation and phase, and no other. */
static inline uint32_t clt_state_tag(uint64_t state)
{
    return (uint32_t)(state >> CLT_STATE_PHASE_SHIFT);
}

/* The present one, in one load. */
static inline uint32_t clt_record_tag(const struct clt_record *record)
{
    typedef uint32_t __attribute__((may_alias)) half;
    return clt_load_ordered(
        ((const half *)&record->state)[__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__]);
}

/* The tag that the object has while it is held. */
static inline uint32_t clt_id_held_tag(clt_object_id id)
{
    return clt_state_tag(clt_state_with(id << CLT_STATE_GENERATION_SHIFT, CLT_PHASE_HELD, 0));
}

static inline bool clt_record_is_held_as(const struct clt_record *record, clt_object_id id)
{
    return clt_record_tag(record) == clt_id_held_tag(id);
}

static inline bool clt_id_is_held(clt_object_id id)
{
    return clt_record_is_held_as(clt_id_record(id), id);
}

static inline bool clt_id_is_live(clt_object_id id)
{
    uint64_t state = clt_load_ordered(clt_id_record(id)->state);
    return clt_id_matches(id, state) && clt_state_is_live(state);
}

/* Whether the record's kind is in a set, such as a trait. An empty set costs nothing. */
static CLT_ALWAYS_INLINE bool clt_record_has(const struct clt_record *record, clt_kinds trait)
{
    return trait && (trait >> (clt_load_acquire(record->kind) & 31) & 1);
}

/* The live record `ref` or its nearest ancestor of `kind`, or 0. A context is at most 3 steps up.
 */
static inline clt_ref clt_record_ancestor(clt_ref ref, clt_kind kind)
{
    while (ref && clt_load(clt_record_at(ref)->kind) != kind)
        ref = clt_load(clt_record_at(ref)->parent);
    return ref;
}

static inline void clt_record_set_flag(struct clt_record *record, enum clt_record_flag flag)
{
    if (!(clt_load(record->flags) & flag))
        clt_set_bits(record->flags, flag);
}

/* The handle as the program knows it. */
static inline void *clt_record_handle(const struct clt_record *record)
{
    return (void *)(uintptr_t)(clt_load(record->kind) == CLT_MAPPING ? clt_load(record->pointer)
                                                                     : clt_load(record->handle));
}

static CLT_ALWAYS_INLINE bool clt_entry_is_held(const struct clt_entry *entry,
                                                enum clt_handle_type type)
{
    return clt_state_phase(entry->state) == CLT_PHASE_HELD &&
           clt_record_has(entry->record, clt_type_kinds(type));
}

/* The entry of `handle` if its object is held or kept alive, else one without a record. */
static CLT_ALWAYS_INLINE struct clt_entry clt_index_find_live(const void *handle)
{
    struct clt_entry entry = handle ? clt_index_find((uintptr_t)handle) : (struct clt_entry){0};
    return entry.record && clt_state_is_live(entry.state) ? entry : (struct clt_entry){0};
}

/* The live object of `handle` if it is of one of `kinds`, else 0. */
static CLT_ALWAYS_INLINE clt_object_id clt_id_of(const void *handle, clt_kinds kinds)
{
    struct clt_entry entry = clt_index_find_live(handle);
    return entry.record && clt_record_has(entry.record, kinds) ? clt_id_make(entry.ref, entry.state)
                                                               : 0;
}

#endif
