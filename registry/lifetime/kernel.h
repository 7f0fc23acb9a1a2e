/* Setting a kernel's argument and launching it: the part of track.h that is inlined in wrappers. */
#ifndef CLT_REGISTRY_LIFETIME_KERNEL_H
#define CLT_REGISTRY_LIFETIME_KERNEL_H

#include "registry/checks/kernel_argument.h"
#include "registry/checks/launch.h"
#include "registry/checks/shared_kernel.h"
#include "registry/store/thread_state.h"

/* The arguments of `kernel`, if it is this thread's latest and still held; else NULL. */
static CLT_ALWAYS_INLINE struct clt_arguments *
clt_kernel_cached(const struct clt_thread_state *self, const void *kernel)
{
    if (!clt_cached_is(&self->kernel.object, kernel))
        return NULL;
    if (!self->kernel.arguments)
        __builtin_unreachable();
    return self->kernel.arguments;
}

/* The same from the index. NULL if it is no held kernel, or there was no memory for them. */
struct clt_arguments *clt_kernel_look_up(const void *kernel);

static CLT_ALWAYS_INLINE struct clt_arguments *clt_kernel_arguments(const void *kernel)
{
    const struct clt_thread_state *self = clt_thread_state_peek();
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

/*
 * Checks `kernel`, and `value` in case it is a handle. `value` is the argument's bytes if it has
 * the size of a handle, else NULL. With `is_pointer` it is an SVM or USM pointer.
 */
struct clt_binding clt_track_argument_begin(struct clt_call call, const void *kernel,
                                            unsigned index, const void *value, bool is_pointer);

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
static CLT_ALWAYS_INLINE bool clt_track_argument_is_set(const void *kernel, unsigned index,
                                                        const void *value, bool is_pointer)
{
    const struct clt_thread *thread = clt_thread_current;
    struct clt_arguments *arguments = clt_kernel_cached(thread->registry, kernel);
    if (clt_unlikely(!arguments || index >= CLT_CHUNK_SLOTS))
        return false;
    const struct clt_argument *slot = &arguments->slots[index];
    if (clt_unlikely(clt_load(slot->key) != clt_argument_key((uintptr_t)value, is_pointer)) ||
        clt_unlikely(clt_load(slot->setter) != thread->id) || clt_argument_is_released(slot))
        return false;
    clt_arguments_note_set(arguments, index);
    return true;
}

/* After the driver has accepted execution info, for a kernel or a recorded launch. */
void clt_track_exec_info(struct clt_call call, struct clt_arguments *arguments,
                         struct clt_exec_info info);

/* --- Launching --- */

/* Checks `kernel` and the arguments that it was given. */
static CLT_ALWAYS_INLINE struct clt_launch clt_track_launch(struct clt_call call,
                                                            const void *kernel)
{
    struct clt_arguments *arguments = clt_kernel_arguments(kernel);
    if (clt_unlikely(!arguments) ||
        clt_unlikely((uintptr_t)clt_load(arguments->indirect) |
                     clt_load(arguments->overwrite.victim)) ||
        clt_unlikely(clt_arguments_next_released(arguments, 0) >= 0))
        return clt_check_launch(call, kernel, arguments);
    clt_arguments_note_launch(arguments);
    return (struct clt_launch){arguments->label, CL_SUCCESS, -1};
}

#endif
