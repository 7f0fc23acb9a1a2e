/* Kernels: their names, and the objects that they were given as arguments. */
#ifndef CLT_REGISTRY_LIFETIME_KERNEL_H
#define CLT_REGISTRY_LIFETIME_KERNEL_H

#include "registry/store/state.h"

#define CLT_CHUNK_SLOTS 15

/* All zeroes for anything but an object. The last three fields follow from the first. */
struct clt_argument {
    uint64_t object; /* a generation */
    uint64_t handle;
    const struct clt_record *record;
    uint32_t stamp;
};

/* A kernel's `detail` points to the first chunk. Slots never move, so setting one takes no lock. */
struct clt_arguments {
    struct clt_arguments *next;
    clt_ref label;
    uint32_t used; /* the slots from here on are 0 */
    struct clt_argument slots[CLT_CHUNK_SLOTS];
};

static inline void clt_argument_set(struct clt_argument *argument, uint64_t object)
{
    const struct clt_record *record = object ? clt_id_record(object) : NULL;
    clt_store(argument->object, object);
    clt_store(argument->handle, record ? clt_load(record->handle) : 0);
    clt_store(argument->record, record);
    clt_store(argument->stamp, clt_id_held_tag(object));
}

/* Whether it is no object, or one that the program still holds. */
static CLT_ALWAYS_INLINE bool clt_argument_is_sound(const struct clt_argument *argument)
{
    const struct clt_record *record = clt_load(argument->record);
    return !record ||
           clt_likely(clt_state_tag(clt_load_acquire(record->state)) == clt_load(argument->stamp));
}

/* Whether all in this one chunk are. */
static CLT_ALWAYS_INLINE bool clt_arguments_are_sound(const struct clt_arguments *chunk)
{
    const struct clt_argument *end = chunk->slots + clt_load(chunk->used);
    for (const struct clt_argument *argument = chunk->slots; argument != end; argument++)
        if (!clt_argument_is_sound(argument))
            return false;
    return true;
}

/* Frees what a kernel that is being destroyed knows of its arguments. */
void clt_kernel_forget_arguments(struct clt_record *kernel);

/*
 * The generation of the first object among the arguments of a held kernel from `*index` on, whose
 * index it stores. 0 if there is none.
 */
uint64_t clt_kernel_next_object(const struct clt_record *kernel, unsigned *index);

/* Whether the program holds every object among the arguments of a held kernel. */
bool clt_kernel_objects_are_held(const struct clt_record *kernel);

#endif
