/* Kernels: their names, and the objects that they were given as arguments. */
#include "registry/lifetime/kernel.h"

#include <string.h>

#include "core/alloc.h"
#include "registry/checks/verdict.h"
#include "registry/lifetime/lifetime.h"

#define ARGUMENTS_MAX 4096

static clt_argument_probe probe;

void clt_track_set_probe(clt_argument_probe function)
{
    clt_store(probe, function);
}

static enum clt_argument_class classify(const void *kernel, unsigned index)
{
    clt_argument_probe ask = clt_load(probe);
    return ask ? ask(kernel, index) : CLT_ARGUMENT_UNKNOWN;
}

static struct clt_arguments *new_chunk(void)
{
    struct clt_arguments *chunk = clt_alloc_aligned(64, sizeof *chunk);
    if (!chunk)
        clt_ledger_note_gap(CLT_GAP_MEMORY);
    return chunk;
}

static void free_chunks(struct clt_arguments *chunk)
{
    while (chunk) {
        struct clt_arguments *next = chunk->next;
        clt_free(chunk);
        chunk = next;
    }
}

void clt_kernel_forget_arguments(struct clt_record *kernel)
{
    free_chunks((struct clt_arguments *)(uintptr_t)clt_exchange(kernel->detail, 0));
}

/* Whether `kernel` is a held kernel. `*first` may still be NULL, for want of memory. */
static CLT_ALWAYS_INLINE bool find_arguments(const void *kernel, struct clt_arguments **first)
{
    struct clt_thread_state *self = clt_thread_state_peek();
    if (clt_likely(self) && clt_memo_is_of(&self->kernel, kernel)) {
        *first = self->kernel.data;
        return true;
    }
    struct clt_entry entry = clt_index_find((uintptr_t)kernel);
    if (clt_unlikely(clt_state_phase(entry.state) != CLT_PHASE_HELD ||
                     clt_load(entry.record->kind) != CLT_KERNEL))
        return false;
    *first = (struct clt_arguments *)(uintptr_t)clt_load_acquire(entry.record->detail);
    if (clt_likely(self && *first))
        self->kernel =
            (struct clt_memo){kernel, entry.record, *first, .mark = clt_memo_mark(entry.state)};
    return true;
}

static __attribute__((noinline)) struct clt_argument *find_new_slot(struct clt_arguments *chunk,
                                                                    unsigned index, bool make)
{
    for (; chunk && index >= CLT_CHUNK_SLOTS; index -= CLT_CHUNK_SLOTS) {
        struct clt_arguments *none = NULL;
        struct clt_arguments *fresh = make && !clt_load(chunk->next) ? new_chunk() : NULL;
        if (fresh && !clt_cas(chunk->next, &none, fresh))
            clt_free(fresh);
        chunk = clt_load_acquire(chunk->next);
    }
    if (!chunk)
        return NULL;
    uint32_t used = clt_load(chunk->used);
    while (used <= index && !clt_cas(chunk->used, &used, index + 1))
        continue;
    return &chunk->slots[index];
}

static CLT_ALWAYS_INLINE struct clt_argument *find_slot(struct clt_arguments *first, unsigned index,
                                                        bool make)
{
    if (clt_likely(index < clt_load(first->used)))
        return &first->slots[index];
    return index < ARGUMENTS_MAX ? find_new_slot(first, index, make) : NULL;
}

static void create_kernel(struct clt_call call, const void *kernel, const void *program,
                          struct clt_arguments *arguments, clt_ref label)
{
    if (arguments)
        arguments->label = label;
    struct clt_birth birth = {
        .kind = CLT_KERNEL,
        .key = (uintptr_t)kernel,
        .parent = program,
        .detail = (uintptr_t)arguments,
        .label = label,
    };
    if (!clt_lifetime_create(call, &birth))
        free_chunks(arguments);
}

void clt_track_create_kernel(struct clt_call call, const void *kernel, const void *program,
                             const char *name)
{
    if (kernel && clt_thread_state_self())
        create_kernel(call, kernel, program, new_chunk(),
                      name ? clt_ledger_intern(name, strlen(name)) : 0);
}

static struct clt_arguments *copy_chunks(const struct clt_arguments *from)
{
    struct clt_arguments *first = new_chunk();
    for (unsigned base = 0; first && from; from = clt_load_acquire(from->next)) {
        for (unsigned i = 0; i < clt_load(from->used); i++) {
            struct clt_argument *slot = find_slot(first, base + i, true);
            if (slot)
                clt_argument_set(slot, clt_load(from->slots[i].object));
        }
        base += CLT_CHUNK_SLOTS;
    }
    return first;
}

void clt_track_clone_kernel(struct clt_call call, const void *kernel, const void *source)
{
    struct clt_arguments *arguments = NULL;
    const void *program = NULL;
    if (find_arguments(source, &arguments)) {
        struct clt_entry entry = clt_index_find_live(source);
        clt_ref parent = entry.record ? clt_load(entry.record->parent) : 0;
        program = parent ? clt_record_handle(clt_record_at(parent)) : NULL;
    }
    create_kernel(call, kernel, program, copy_chunks(arguments), arguments ? arguments->label : 0);
}

static bool can_be_argument(clt_kind kind, bool is_pointer)
{
    const clt_kinds pointers = CLT_KIND_BIT(CLT_SVM) | CLT_KIND_BIT(CLT_USM);
    const clt_kinds handles = CLT_KIND_BIT(CLT_BUFFER) | CLT_KIND_BIT(CLT_SUB_BUFFER) |
                              CLT_KIND_BIT(CLT_IMAGE) | CLT_KIND_BIT(CLT_PIPE) |
                              CLT_KIND_BIT(CLT_SAMPLER) | CLT_KIND_BIT(CLT_QUEUE) |
                              CLT_KIND_BIT(CLT_ACCELERATOR);
    return (is_pointer ? pointers : handles) & CLT_KIND_BIT(kind);
}

/* For a value that is in the index, but is no held object that a kernel takes. */
static CLT_COLD uint64_t bind_doubtful(struct clt_call call, const void *kernel, unsigned index,
                                       const void *value, clt_ref label)
{
    struct clt_record object;
    uint64_t generation;
    if (!clt_check_read((uintptr_t)value, &object, &generation) ||
        can_be_argument(object.kind, true) || (object.flags & CLT_RECORD_SEEN_AFTER_DEATH))
        return 0;
    bool fits = can_be_argument(object.kind, false);
    bool live = clt_state_is_live(object.state);
    if ((fits && clt_state_phase(object.state) == CLT_PHASE_HELD) ||
        (!live && clt_check_is_blind()))
        return 0;
    /* The bytes may be a number that happens to equal a handle. */
    enum clt_argument_class class = classify(kernel, index);
    if (class == CLT_ARGUMENT_SCALAR || (!fits && class != CLT_ARGUMENT_OBJECT))
        return 0;

    struct clt_misuse misuse = {CLT_FINDING_USE_AFTER_RELEASE, CLT_TYPE_MEM, &object,
                                (int32_t)index, label};
    if (live)
        misuse.id = fits ? CLT_FINDING_KEPT_ALIVE_USE : CLT_FINDING_WRONG_KIND;
    if (fits)
        misuse.type = clt_type_of(object.kind);
    if (!clt_finding_report(call, &misuse))
        return CLT_BINDING_REFUSED;
    if (!live || !fits)
        return 0;
    clt_record_set_flag(clt_id_record(generation), CLT_RECORD_NEEDS_TOMBSTONE);
    return generation;
}

struct clt_binding clt_track_argument_begin(struct clt_call call, const void *kernel,
                                            unsigned index, const void *value, bool is_pointer)
{
    struct clt_arguments *first = NULL;
    if (clt_unlikely(!find_arguments(kernel, &first) || !first)) {
        bool allowed = clt_track_use_slow(call, kernel, CLT_TYPE_KERNEL);
        return (struct clt_binding){NULL, allowed ? 0 : CLT_BINDING_REFUSED};
    }
    uint64_t object = 0;
    struct clt_entry entry = value ? clt_index_find((uintptr_t)value) : (struct clt_entry){0};
    if (!entry.record) {
        /* Anything else: it only replaces what the argument was. */
    } else if (clt_likely(clt_state_phase(entry.state) == CLT_PHASE_HELD &&
                          can_be_argument(clt_load(entry.record->kind), is_pointer))) {
        clt_record_set_flag(entry.record, CLT_RECORD_NEEDS_TOMBSTONE);
        object = clt_id_make(entry.ref, entry.state);
    } else if (is_pointer) {
        object = clt_track_use_pointer(call, value) ? 0 : CLT_BINDING_REFUSED;
    } else {
        object = bind_doubtful(call, kernel, index, value, first->label);
    }
    if (clt_unlikely(object == CLT_BINDING_REFUSED))
        return (struct clt_binding){NULL, object};
    return (struct clt_binding){find_slot(first, index, object != 0), object};
}

static CLT_COLD bool check_released(struct clt_call call, const void *kernel, unsigned index,
                                    struct clt_argument *slot, clt_ref label)
{
    /* If it died too long ago to recall, it is most likely a buffer. */
    struct clt_record object = {.kind = CLT_BUFFER};
    clt_check_recall(clt_load(slot->object), &object);
    enum clt_phase phase = clt_state_phase(object.state);
    if (phase == CLT_PHASE_HELD || (object.flags & CLT_RECORD_SEEN_AFTER_DEATH))
        return true;
    if (!can_be_argument(object.kind, true) && classify(kernel, index) == CLT_ARGUMENT_SCALAR) {
        clt_argument_set(slot, 0);
        return true;
    }
    struct clt_misuse misuse = {CLT_FINDING_STALE_ARGUMENT, clt_type_of(object.kind), &object,
                                (int32_t)index, label};
    if (phase == CLT_PHASE_KEPT_ALIVE)
        misuse.id = CLT_FINDING_KEPT_ALIVE_USE;
    else if (clt_check_is_blind()) /* a function that we do not see may have set it since */
        misuse.id = CLT_FINDING_UNKNOWN_HANDLE;
    return clt_finding_report(call, &misuse);
}

struct clt_launch clt_track_launch(struct clt_call call, const void *kernel)
{
    struct clt_arguments *chunk = NULL;
    if (clt_unlikely(!find_arguments(kernel, &chunk) || !chunk))
        return (struct clt_launch){0, clt_track_use_slow(call, kernel, CLT_TYPE_KERNEL)};
    struct clt_launch launch = {chunk->label, true};
    for (unsigned base = 0; chunk; chunk = clt_load_acquire(chunk->next)) {
        for (unsigned i = 0, used = clt_load(chunk->used); i < used; i++) {
            if (!clt_argument_is_sound(&chunk->slots[i]))
                launch.allowed &=
                    check_released(call, kernel, base + i, &chunk->slots[i], launch.label);
        }
        base += CLT_CHUNK_SLOTS;
    }
    return launch;
}

uint64_t clt_kernel_next_object(const struct clt_record *kernel, unsigned *index)
{
    const struct clt_arguments *chunk =
        (struct clt_arguments *)(uintptr_t)clt_load_acquire(kernel->detail);
    for (unsigned base = 0; chunk; base += CLT_CHUNK_SLOTS, chunk = clt_load_acquire(chunk->next)) {
        for (; *index < base + CLT_CHUNK_SLOTS; ++*index) {
            uint64_t object = clt_load(chunk->slots[*index - base].object);
            if (object)
                return object;
        }
    }
    return 0;
}

bool clt_kernel_objects_are_held(const struct clt_record *kernel)
{
    const struct clt_arguments *chunk =
        (struct clt_arguments *)(uintptr_t)clt_load_acquire(kernel->detail);
    for (; chunk; chunk = clt_load_acquire(chunk->next))
        if (!clt_arguments_are_sound(chunk))
            return false;
    return true;
}
