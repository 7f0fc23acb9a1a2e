/* Walks a stack by the rules of its frames, and notes each word that it relied on as a guard. */
#ifndef CLT_CORE_STACK_WALK_H
#define CLT_CORE_STACK_WALK_H

#include "core/stack/cfi.h"
#include "core/stack/guard.h"
#include "core/stack/processor.h"
#include "core/stack/unwind_libgcc.h"

/* Enough for the deepest stack with frame pointers. One that needs more is not cached. */
#define CLT_GUARDS_MAX (3 * CLT_STACK_DEPTH_MAX)
#define CLT_KNOWN_CALLS 509

struct clt_known_call {
    uintptr_t return_address;
    struct clt_module *module;
    struct clt_frame_rule rule;
};

/* One thread's working memory, which is too large for a fiber's stack. It starts as zeroes. */
struct clt_walker {
    unsigned guard_count;
    struct clt_guard guards[CLT_GUARDS_MAX + 1]; /* with room for CLT_GUARD_KIND_RUNTIME */
    struct clt_known_call known[CLT_KNOWN_CALLS];
};

/*
 * Offers `frames` the callers of the function whose CLT_THIS_FRAME() is `frame`. The guards take
 * that address, and the return address beside it, as given. Returns false if they cannot prove the
 * stack.
 */
bool clt_walk(struct clt_walker *walker, struct clt_frames *frames, const void *frame);

#endif
