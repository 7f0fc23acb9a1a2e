/* Setting a kernel's argument and launching it: the part of track.h that is inlined in wrappers. */
#ifndef CLT_REGISTRY_LIFETIME_KERNEL_H
#define CLT_REGISTRY_LIFETIME_KERNEL_H

#include "registry/checks/kernel_argument.h"
#include "registry/checks/launch.h"
#include "registry/checks/shared_kernel.h"
#include "registry/store/allocations.h"
#include "registry/store/inside.h"

static CLT_ALWAYS_INLINE struct clt_cached_kernel *clt_kernel_place(struct clt_thread_state *self,
                                                                    const void *kernel)
{
    return &self->kernels[(uint32_t)(uintptr_t)kernel * UINT32_C(0x9e3779b1) >>
                          (32 - CLT_KERNEL_CACHE_BITS)];
}

/* The arguments of `kernel`, if it is in this thread's cache and still held; else NULL. */
static CLT_ALWAYS_INLINE struct clt_arguments *clt_kernel_cached(struct clt_thread_state *self,
                                                                 const void *kernel)
{
    const struct clt_cached_kernel *cached = clt_kernel_place(self, kernel);
    if (!clt_cached_is(&cached->object, kernel))
        return NULL;
    if (!cached->arguments)
        __builtin_unreachable();
    return cached->arguments;
}

/* The same from the index. NULL if it is no held kernel, or there was no memory for them. */
struct clt_arguments *clt_kernel_look_up(const void *kernel);

/* Here and below, `self` is this thread's state, or NULL if that is not known. */
static CLT_ALWAYS_INLINE struct clt_arguments *clt_kernel_arguments(struct clt_thread_state *self,
                                                                    const void *kernel)
{
    struct clt_arguments *arguments = clt_likely(self) ? clt_kernel_cached(self, kernel) : NULL;
    return clt_likely(arguments) ? arguments : clt_kernel_look_up(kernel);
}

/* --- Setting an argument --- */

struct clt_binding {
    struct clt_arguments *arguments; /* where to store `id` if the driver accepts it, or NULL */
    union {
        clt_object_id id; /* with those */
        cl_int refusal;   /* without them: the error to refuse the call with, or CL_SUCCESS */
    };
};

/* The rare ends of the next: no arguments were found for `kernel`, or `value` may not suit. */
CLT_COLD struct clt_binding clt_bind_unknown(struct clt_call call, const void *kernel);
CLT_COLD struct clt_binding clt_bind_checked(struct clt_call call, struct clt_arguments *arguments,
                                             unsigned index, const void *value, bool is_pointer);

/*
 * Checks `kernel`, and `value` in case it is a handle. `value` is the argument's bytes if it has
 * the size of a handle, else NULL. With `is_pointer` it is an SVM or USM pointer.
 */
static CLT_ALWAYS_INLINE struct clt_binding
clt_track_argument_begin(struct clt_thread_state *self, struct clt_call call, const void *kernel,
                         unsigned index, const void *value, bool is_pointer)
{
    struct clt_arguments *arguments = clt_kernel_arguments(self, kernel);
    if (clt_unlikely(!arguments))
        return clt_bind_unknown(call, kernel);
    if (!value)
        return (struct clt_binding){arguments, .id = 0};
    struct clt_entry entry = clt_index_find((uintptr_t)value);
    clt_object_id id = clt_likely(entry.record) ? clt_id_make(entry.ref, entry.state)
                                                : clt_allocation_around(value).id;
    const struct clt_record *record = clt_likely(entry.record) ? entry.record : clt_id_record(id);
    if (id && clt_unlikely(!clt_argument_suits(arguments, index, record, id, is_pointer)))
        return clt_bind_checked(call, arguments, index, value, is_pointer);
    return (struct clt_binding){arguments, .id = id};
}

static CLT_ALWAYS_INLINE void clt_track_argument_end(struct clt_call call,
                                                     struct clt_binding binding, unsigned index,
                                                     bool succeeded)
{
    struct clt_arguments *arguments = binding.arguments;
    if (clt_unlikely(!succeeded || !arguments))
        return;
    struct clt_argument *slot = clt_arguments_slot(arguments, index, binding.id);
    if (clt_unlikely(!slot))
        return;
    uint32_t self = clt_thread_current->id, setter = clt_load(slot->setter);
    if (clt_unlikely(setter != self) && setter)
        clt_kernel_changes_hands(call, arguments, index, binding.id);
    clt_argument_store(slot, binding.id);
    if (clt_unlikely(clt_load(arguments->had_fault)))
        clt_store(slot->key, CLT_NO_KEY);
    clt_arguments_note_set(arguments, index);
}

/*
 * Whether the cache shows that this thread, which has its state, has set the argument to `value`
 * before. It has then noted the set, and there is nothing more to do.
 */
static CLT_ALWAYS_INLINE bool clt_track_argument_is_set(struct clt_caller caller,
                                                        const void *kernel, unsigned index,
                                                        const void *value, bool is_pointer)
{
    struct clt_arguments *arguments = clt_kernel_cached(caller.self, kernel);
    if (clt_unlikely(!arguments || index >= CLT_CHUNK_SLOTS))
        return false;
    const struct clt_argument *slot = &arguments->slots[index];
    if (clt_unlikely(clt_load(slot->key) != clt_argument_key((uintptr_t)value, is_pointer)) ||
        clt_unlikely(clt_load(slot->setter) != caller.thread->id) || clt_argument_is_released(slot))
        return false;
    clt_arguments_note_set(arguments, index);
    return true;
}

/* After the driver has accepted execution info, for a kernel or a recorded launch. */
void clt_track_exec_info(struct clt_call call, struct clt_arguments *arguments,
                         struct clt_exec_info info);

/* --- Launching --- */

/* Checks `kernel` and the arguments that it was given. */
static CLT_ALWAYS_INLINE struct clt_launch
clt_track_launch(struct clt_thread_state *self, struct clt_call call, const void *kernel)
{
    struct clt_arguments *arguments = clt_kernel_arguments(self, kernel);
    if (clt_unlikely(!arguments) ||
        clt_unlikely((uintptr_t)clt_load(arguments->indirect) |
                     clt_load(arguments->overwrite.victim)) ||
        clt_unlikely(clt_arguments_next_released(arguments, 0) >= 0))
        return clt_check_launch(call, kernel, arguments);
    clt_arguments_note_launch(arguments);
    return (struct clt_launch){arguments->label, CL_SUCCESS, -1};
}

#endif
