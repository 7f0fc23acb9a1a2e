/*
 * Short cuts for the calls that programs make most, to be inlined into their wrappers. Each takes
 * the usual case only. Where one returns false, track.h's function must run in its place.
 *
 * This header has those for kernels, and what quick_create.h and quick_release.h share.
 */
#ifndef CLT_REGISTRY_LIFETIME_QUICK_H
#define CLT_REGISTRY_LIFETIME_QUICK_H

#include "registry/lifetime/kernel.h"
#include "registry/store/children.h"

/* `kind` is CLT_EVENT or CLT_BUFFER. */
static CLT_ALWAYS_INLINE struct clt_lane *clt_quick_lane(struct clt_thread_state *self,
                                                         clt_kind kind)
{
    return kind == CLT_EVENT ? &self->events : &self->buffers;
}

/* The first chunk of `kernel`'s arguments, if it is this thread's latest kernel and still held. */
static CLT_ALWAYS_INLINE bool clt_quick_arguments(const void *kernel,
                                                  const struct clt_arguments **arguments)
{
    const struct clt_thread_state *self = clt_thread_state_peek();
    if (clt_unlikely(!self) || !clt_memo_is_of(&self->kernel, kernel))
        return false;
    *arguments = self->kernel.data;
    return true;
}

/* Whether the argument already is `value`, so that there is nothing to check or to record. */
static CLT_ALWAYS_INLINE bool clt_quick_is_bound(const void *kernel, unsigned index,
                                                 const void *value)
{
    const struct clt_arguments *arguments;
    if (!clt_quick_arguments(kernel, &arguments) || clt_unlikely(index >= CLT_CHUNK_SLOTS))
        return false;
    const struct clt_argument *argument = &arguments->slots[index];
    return clt_likely(clt_load(argument->handle) == (uintptr_t)value) &&
           clt_argument_is_sound(argument);
}

/* As clt_track_launch, in every case. */
static CLT_ALWAYS_INLINE struct clt_launch clt_quick_launch(struct clt_call call,
                                                            const void *kernel)
{
    const struct clt_arguments *arguments;
    if (clt_quick_arguments(kernel, &arguments) && clt_likely(!clt_load(arguments->next)) &&
        clt_arguments_are_sound(arguments))
        return (struct clt_launch){arguments->label, true};
    return clt_track_launch(call, kernel);
}

#endif
