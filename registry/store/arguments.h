/* Which arguments a kernel was given, and the objects among them. */
#ifndef CLT_REGISTRY_STORE_ARGUMENTS_H
#define CLT_REGISTRY_STORE_ARGUMENTS_H

#include <cltrack/types.h>

#include "core/thread.h"
#include "registry/store/state.h"

#define CLT_CHUNK_SLOTS 15

struct clt_argument {
    clt_object_id id; /* 0 for anything but an object. A pointer stands for its whole allocation */
    /* These three follow from `id`, and save work. */
    uint64_t key;
    const struct clt_record *record;
    uint32_t held_tag;
    uint32_t setter; /* the thread that set it last, or 0 if it was never set */
    /* What the driver has said of its type, and the kinds that suit that. Zeroes until it is asked.
     */
    clt_kinds takes;
    uint8_t class; /* clt_argument_class */
    bool is_classified;
};

/* The latest argument that one thread set, and another changed before any launch. */
struct clt_overwrite {
    uint32_t victim; /* the first of these threads, or 0 if there is nothing to tell it */
    uint32_t changer;
    uint32_t index;
    clt_ref site;
    bool was_launched; /* by the changer, since */
};

/*
 * A kernel's record points to the first chunk, which alone has the fields from `label` to `site`.
 * Slots never move, so setting one takes no lock.
 */
struct clt_arguments {
    struct clt_arguments *next;
    uint32_t used; /* the slots from here on have no object */
    clt_ref label; /* the kernel's name */
    /* The allocations of one kind of execution info, in the same form; and so on for other kinds.
     */
    struct clt_arguments *indirect;
    uint64_t unlaunched; /* the clt_argument_bit of each that was set since the last launch */
    clt_object_id kernel;
    clt_ref context;
    struct clt_overwrite overwrite;
    bool had_fault;     /* so each set is checked, even one that changes nothing */
    uint32_t exec_info; /* the name of that kind; 0 for arguments proper */
    clt_ref site;       /* of the call that gave the execution info, or recorded the launch */
    struct clt_argument slots[CLT_CHUNK_SLOTS];
};

/* The arguments of clSetKernelExecInfo, laid out as in the update of a command. */
struct clt_exec_info {
    cl_uint name;
    size_t size;
    const void *value;
};

/* The name of the set of pointers that it replaces, or 0 if it is about something else. */
uint32_t clt_exec_info_set(struct clt_exec_info info);

static inline size_t clt_exec_info_count(struct clt_exec_info info)
{
    return info.value && clt_exec_info_set(info) ? info.size / sizeof(void *) : 0;
}

/* The list for that name, emptied; it is made if need be. NULL without memory. */
struct clt_arguments *clt_arguments_new_set(struct clt_arguments *first, uint32_t name);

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

/* No handle has this key, nor any pointer. */
#define CLT_NO_KEY (UINT64_C(1) << 63 | 1)

/* It differs for the same bytes as a handle and as a pointer, since only one of those is right. */
static inline uint64_t clt_argument_key(uint64_t value, bool is_pointer)
{
    return is_pointer ? ~value : value;
}

/* Returns the record of `id`, or NULL for 0. */
static CLT_ALWAYS_INLINE struct clt_record *clt_argument_set(struct clt_argument *argument,
                                                             clt_object_id id)
{
    struct clt_record *record = id ? clt_id_record(id) : NULL;
    clt_store(argument->id, id);
    clt_store(argument->key, id ? clt_argument_key(clt_load(record->handle),
                                                   clt_record_has(record, CLT_TRAIT_POINTER))
                                : 0);
    clt_store(argument->record, record);
    clt_store(argument->held_tag, clt_id_held_tag(id));
    return record;
}

/* The same for a set by this thread, which has its state. A missing slot is passed over. */
static CLT_ALWAYS_INLINE void clt_argument_store(struct clt_argument *slot, clt_object_id id)
{
    if (clt_unlikely(!slot))
        return;
    clt_store(slot->setter, clt_thread_current->id);
    struct clt_record *record = clt_argument_set(slot, id);
    if (id)
        clt_record_set_flag(record, CLT_RECORD_NEEDS_TOMBSTONE);
}

static inline uint64_t clt_argument_bit(unsigned index)
{
    return UINT64_C(1) << index % 64;
}

/* Only threads that race on a kernel can lose a bit here. */
static CLT_ALWAYS_INLINE void clt_arguments_note_set(struct clt_arguments *first, unsigned index)
{
    clt_store(first->unlaunched, clt_load(first->unlaunched) | clt_argument_bit(index));
}

/* Threads may launch one kernel at once, and then write nothing. */
static CLT_ALWAYS_INLINE void clt_arguments_note_launch(struct clt_arguments *first)
{
    if (clt_load(first->unlaunched))
        clt_store(first->unlaunched, 0);
}

/* Whether it is an object that the program no longer holds. */
static CLT_ALWAYS_INLINE bool clt_argument_is_released(const struct clt_argument *argument)
{
    const struct clt_record *record = clt_load(argument->record);
    return record && clt_unlikely(clt_record_tag(record) != clt_load(argument->held_tag));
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
