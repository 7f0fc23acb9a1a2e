/* The frames of the stack being captured: which are kept, and libgcc's way of finding them. */
#ifndef CLT_CORE_STACK_UNWIND_LIBGCC_H
#define CLT_CORE_STACK_UNWIND_LIBGCC_H

#include "core/stack/module.h"

struct clt_frames {
    unsigned limit;
    unsigned depth;
    bool out_of_memory;
    struct clt_ledger_frame kept[CLT_STACK_DEPTH_MAX];
    uintptr_t stack_pointers[CLT_STACK_DEPTH_MAX]; /* the lowest address of each */
};

void clt_frames_start(struct clt_frames *frames, unsigned limit);

/* Offers the next frame outwards, of `module` or of none. Returns whether another is wanted. */
bool clt_frames_add(struct clt_frames *frames, struct clt_module *module, uintptr_t return_address,
                    uintptr_t stack_pointer);

/* Offers the callers of the function whose CLT_THIS_FRAME() is `frame`, as libgcc finds them. */
void clt_frames_unwind(struct clt_frames *frames, const void *frame);

#endif
