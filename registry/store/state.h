/* Changes to a record's state word, and the generations that name one life of a record. */
#ifndef CLT_REGISTRY_STORE_STATE_H
#define CLT_REGISTRY_STORE_STATE_H

#include "registry/store/index.h"

#define CLT_STATE_GENERATION (UINT64_C(1) << CLT_STATE_GENERATION_SHIFT)

/* `state` with another phase and count. */
static inline uint64_t clt_state_with(uint64_t state, enum clt_phase phase, uint32_t references)
{
    return (state & ~(CLT_STATE_IN_HISTORY - 1)) | (uint64_t)phase << CLT_STATE_PHASE_SHIFT |
           references;
}

/* `state`, whose phase is known to be `from`, in another phase. It is one addition. */
static inline uint64_t clt_state_moved(uint64_t state, enum clt_phase from, enum clt_phase to)
{
    return state + (((uint64_t)to - from) << CLT_STATE_PHASE_SHIFT);
}

/* The state in which the record's next life begins. */
static inline uint64_t clt_state_reborn(uint64_t state)
{
    return clt_state_with(state, CLT_PHASE_BUILDING, 0) + CLT_STATE_GENERATION;
}

/*
 * An id names one life of one record: the record's ref above its generation. It is at least 1 <<
 * 32, so smaller values are free for other meanings. The public structs call it `generation`.
 */
typedef uint64_t clt_object_id;

static inline uint64_t clt_id_make(clt_ref record, uint64_t state)
{
    return (uint64_t)record << 32 | clt_state_generation(state);
}

static inline clt_ref clt_id_ref(uint64_t generation)
{
    return (clt_ref)(generation >> 32);
}

static inline struct clt_record *clt_id_record(uint64_t generation)
{
    return clt_record_at(clt_id_ref(generation));
}

static inline bool clt_id_matches(uint64_t generation, uint64_t state)
{
    return clt_state_generation(state) == (uint32_t)generation;
}

/* The same for every state of one generation and phase, and for no other. */
static inline uint32_t clt_state_tag(uint64_t state)
{
    return (uint32_t)(state >> CLT_STATE_PHASE_SHIFT) |
           (uint32_t)(CLT_STATE_IN_HISTORY >> CLT_STATE_PHASE_SHIFT);
}

/* The stamp that the object with this generation has while it is held. */
static inline uint32_t clt_id_held_tag(uint64_t generation)
{
    return clt_state_tag(
        clt_state_with(generation << CLT_STATE_GENERATION_SHIFT, CLT_PHASE_HELD, 0));
}

/* Whether `state` has that generation, and is held. */
static inline bool clt_state_is_held_as(uint64_t state, uint64_t generation)
{
    return clt_state_tag(state) == clt_id_held_tag(generation);
}

/* Whether the object that got this generation from the registry is still held. */
static inline bool clt_id_is_held(uint64_t generation)
{
    return clt_state_is_held_as(clt_load_acquire(clt_id_record(generation)->state), generation);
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
    return (void *)(uintptr_t)(clt_load(record->kind) == CLT_MAPPING ? clt_load(record->detail)
                                                                     : clt_load(record->handle));
}

/* The entry of `handle` if its object is held or kept alive, else one without a record. */
static CLT_ALWAYS_INLINE struct clt_entry clt_index_find_live(const void *handle)
{
    struct clt_entry entry = handle ? clt_index_find((uintptr_t)handle) : (struct clt_entry){0};
    return entry.record && clt_state_is_live(entry.state) ? entry : (struct clt_entry){0};
}

#endif
