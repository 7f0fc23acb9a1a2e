/* The chunks that hold a kernel's arguments. */
#include "registry/store/arguments.h"

#include "core/alloc.h"

#define ARGUMENTS_MAX 4096

enum {
    EXEC_INFO_SVM_POINTERS_ARM = 0x40B8,
    EXEC_INFO_USM_POINTERS_INTEL = 0x4203,
};

static void copy_slots(struct clt_arguments *first, const struct clt_arguments *source)
{
    for (unsigned base = 0; source; source = clt_load_acquire(source->next)) {
        for (unsigned i = 0; i < CLT_CHUNK_SLOTS; i++) {
            const struct clt_argument *from = &source->slots[i];
            uint32_t setter = clt_load(from->setter);
            clt_object_id id = clt_load(source->slots[i].id);
            struct clt_argument *slot = setter ? clt_arguments_slot(first, base + i, id) : NULL;
            if (slot) {
                *slot = (struct clt_argument){
                    .setter = setter, .is_classified = clt_load_acquire(from->is_classified)};
                slot->takes = clt_load(from->takes);
                slot->class = clt_load(from->class);
                clt_argument_set(slot, id);
                /* An argument with a fault has no key, so that setting it again is checked too. */
                slot->key = clt_load(from->key);
            }
        }
        base += CLT_CHUNK_SLOTS;
    }
}

struct clt_arguments *clt_arguments_new(const struct clt_arguments *source, clt_ref label)
{
    struct clt_arguments *first = clt_alloc_aligned(64, sizeof *first);
    if (!first) {
        clt_ledger_note_gap(CLT_GAP_MEMORY);
        return NULL;
    }
    first->label = label;
    if (!source)
        return first;
    first->kernel = source->kernel;
    first->context = source->context;
    copy_slots(first, source);
    while ((source = clt_load_acquire(source->indirect))) {
        struct clt_arguments *set = clt_arguments_new_set(first, source->exec_info);
        if (set) {
            set->site = clt_load(source->site);
            copy_slots(set, source);
        }
    }
    return first;
}

void clt_arguments_free(struct clt_arguments *first)
{
    while (first) {
        struct clt_arguments *indirect = first->indirect;
        for (struct clt_arguments *next; first; first = next) {
            next = first->next;
            clt_free(first);
        }
        first = indirect;
    }
}

uint32_t clt_exec_info_set(struct clt_exec_info info)
{
    if (info.name == CL_KERNEL_EXEC_INFO_SVM_PTRS || info.name == EXEC_INFO_SVM_POINTERS_ARM)
        return CL_KERNEL_EXEC_INFO_SVM_PTRS;
    return info.name == EXEC_INFO_USM_POINTERS_INTEL ? info.name : 0;
}

struct clt_arguments *clt_arguments_new_set(struct clt_arguments *first, uint32_t name)
{
    struct clt_arguments *set = clt_load_acquire(first->indirect);
    while (set && set->exec_info != name)
        set = clt_load_acquire(set->indirect);
    for (struct clt_arguments *chunk = set; chunk; chunk = clt_load_acquire(chunk->next))
        for (uint32_t i = clt_exchange(chunk->used, 0); i > 0; i--)
            clt_argument_set(&chunk->slots[i - 1], 0);
    if (set || !(set = clt_arguments_new(NULL, 0)))
        return set;
    set->exec_info = name;
    while (!clt_cas(first->indirect, &set->indirect, set))
        continue;
    return set;
}

struct clt_argument *clt_arguments_at(const struct clt_arguments *first, unsigned index)
{
    for (; first && index >= CLT_CHUNK_SLOTS; index -= CLT_CHUNK_SLOTS)
        first = clt_load_acquire(first->next);
    return first ? (struct clt_argument *)&first->slots[index] : NULL;
}

bool clt_argument_may_be_set(const struct clt_arguments *first, unsigned index)
{
    const struct clt_argument *slot = clt_arguments_at(first, index);
    return (slot && clt_load(slot->setter)) || index >= ARGUMENTS_MAX ||
           clt_load(clt_ledger->gaps) & CLT_GAPS_HIDING_OBJECTS;
}

struct clt_argument *clt_arguments_new_slot(struct clt_arguments *first, unsigned index,
                                            bool for_object)
{
    struct clt_arguments *chunk = index < ARGUMENTS_MAX ? first : NULL;
    for (; chunk && index >= CLT_CHUNK_SLOTS; index -= CLT_CHUNK_SLOTS) {
        struct clt_arguments *none = NULL;
        struct clt_arguments *added = clt_load(chunk->next) ? NULL : clt_arguments_new(NULL, 0);
        if (added && !clt_cas(chunk->next, &none, added))
            clt_free(added);
        chunk = clt_load_acquire(chunk->next);
    }
    if (!chunk)
        return NULL;
    uint32_t used = clt_load(chunk->used);
    while (for_object && used <= index && !clt_cas(chunk->used, &used, index + 1))
        continue;
    return &chunk->slots[index];
}

clt_object_id clt_kernel_next_object(const struct clt_record *kernel, unsigned *index)
{
    const struct clt_arguments *chunk = clt_load_acquire(kernel->arguments);
    for (unsigned base = 0; chunk; base += CLT_CHUNK_SLOTS, chunk = clt_load_acquire(chunk->next)) {
        for (; *index < base + CLT_CHUNK_SLOTS; ++*index) {
            clt_object_id id = clt_load(chunk->slots[*index - base].id);
            if (id)
                return id;
        }
    }
    return 0;
}
