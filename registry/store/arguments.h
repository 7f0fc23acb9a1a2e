/* Which arguments a kernel was given, and the objects among them. */
#ifndef CLT_REGISTRY_STORE_ARGUMENTS_H
#define CLT_REGISTRY_STORE_ARGUMENTS_H

#include "registry/store/state.h"

#define CLT_CHUNK_SLOTS 15

struct clt_argument {
    clt_object_id id; /* 0 for anything but an object. A pointer stands for its whole allocation */
    /* These three follow from `id`, and save work. */
    uint64_t key;
    const struct clt_record *record;
    uint32_t held_tag;
    uint32_t setter; /* the thread that set it last, or 0 if it was never set */
};

/* A kernel's record points to the first chunk. Slots never move, so setting one takes no lock. */
struct clt_arguments {
    struct clt_arguments *next;
    clt_ref label; /* the kernel's name, in the first chunk */
    uint32_t used; /* the slots from here on have no object */
    struct clt_argument slots[CLT_CHUNK_SLOTS];
};

/* A copy of `source`, or none if that is NULL, for a kernel named `label`. NULL without memory. */
struct clt_arguments *clt_arguments_new(const struct clt_arguments *source, clt_ref label);
void clt_arguments_free(struct clt_arguments *first);

/* NULL if nothing was ever stored that far. */
struct clt_argument *clt_arguments_at(const struct clt_arguments *first, unsigned index);

/* False only if the driver has certainly never accepted a value for it. */
bool clt_argument_may_be_set(const struct clt_arguments *first, unsigned index);

struct clt_argument *clt_arguments_new_slot(struct clt_arguments *first, unsigned index,
                                            bool for_object);

/* The slot to store an argument in. NULL if there can be none. */
static CLT_ALWAYS_INLINE struct clt_argument *clt_arguments_slot(struct clt_arguments *first,
                                                                 unsigned index, bool for_object)
{
    return clt_likely(index < (for_object ? clt_load(first->used) : CLT_CHUNK_SLOTS))
               ? &first->slots[index]
               : clt_arguments_new_slot(first, index, for_object);
}

/* It differs for the same bytes as a handle and as a pointer, since only one of those is right. */
static inline uint64_t clt_argument_key(uint64_t value, bool is_pointer)
{
    return is_pointer ? ~value : value;
}

static inline void clt_argument_set(struct clt_argument *argument, clt_object_id id)
{
    const struct clt_record *record = id ? clt_id_record(id) : NULL;
    clt_store(argument->id, id);
    clt_store(argument->key, record ? clt_argument_key(clt_load(record->handle),
                                                       clt_record_has(record, CLT_TRAIT_POINTER))
                                    : 0);
    clt_store(argument->record, record);
    clt_store(argument->held_tag, clt_id_held_tag(id));
}

/* Whether it is an object that the program no longer holds. */
static CLT_ALWAYS_INLINE bool clt_argument_is_released(const struct clt_argument *argument)
{
    const struct clt_record *record = clt_load(argument->record);
    return record && clt_unlikely(clt_state_tag(clt_load_acquire(record->state)) !=
                                  clt_load(argument->held_tag));
}

/* The index of the first such argument from `from` on, or -1. */
static CLT_ALWAYS_INLINE int clt_arguments_next_released(const struct clt_arguments *chunk,
                                                         int from)
{
    for (int base = 0;; base += CLT_CHUNK_SLOTS) {
        const struct clt_argument *end = chunk->slots + clt_load(chunk->used);
        for (const struct clt_argument *slot = chunk->slots; slot != end; slot++)
            if (clt_argument_is_released(slot) && base + (slot - chunk->slots) >= from)
                return base + (int)(slot - chunk->slots);
        if (clt_likely(!(chunk = clt_load_acquire(chunk->next))))
            return -1;
    }
}

/* The first object among a held kernel's arguments from `*index` on, whose index it stores; or 0.
 */
clt_object_id clt_kernel_next_object(const struct clt_record *kernel, unsigned *index);

#endif
