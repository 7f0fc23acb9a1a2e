/*
 * A guard says that one word of the stack has one value. A list of them proves a whole stack.
 *
 * Guards run from the inside out, and the values of those before it fix where a guard's slot is. So
 * a slot is read only once its frame is known to exist, whatever became of the stack that it was
 * learned on. For the same reason the check on a module comes before anything that its unwind
 * information led to.
 */
#ifndef CLT_CORE_STACK_GUARD_H
#define CLT_CORE_STACK_GUARD_H

#include <stddef.h>
#include <stdint.h>

#include "core/atomic.h"

struct clt_guard {
    const uintptr_t *slot;
    uintptr_t value;
};

/*
 * A guard whose slot is one of clt_guard_marks always fails, since those are 0 and its value is
 * not. That ends the comparing loop, which thus needs no count, and the mark says what to do.
 */
enum clt_guard_mark {
    CLT_MARK_END,     /* the stack is proven */
    CLT_MARK_MODULE,  /* go on if the value, a clt_module, is still loaded */
    CLT_MARK_UNLOADS, /* go on if the value is still clt_elf_image_unloads() */
    CLT_MARK_FOREIGN, /* go on if the value, an address, still has no module and no caller */
    CLT_MARK_COUNT,
};

extern CLT_HIDDEN const uintptr_t clt_guard_marks[CLT_MARK_COUNT];

/*
 * The values of the guard that ends a stack, and of one that has become a fork. They are no
 * addresses, so no slot of a stack that can be unwound holds them.
 */
#define CLT_GUARD_END UINTPTR_MAX
#define CLT_GUARD_FORK (UINTPTR_MAX - 1)

/* The guard's clt_guard_mark, or at least CLT_MARK_COUNT if it guards the stack. */
static inline size_t clt_guard_mark(const struct clt_guard *guard)
{
    return ((uintptr_t)guard->slot - (uintptr_t)clt_guard_marks) / sizeof *clt_guard_marks;
}

/* Makes the check that a guard with any mark but CLT_MARK_END asks for. */
bool clt_guard_check(const struct clt_guard *guard);

/* Sanitizers may hold stale opinions of a return address's slot, after longjmp or on a fiber. */
static inline __attribute__((no_sanitize("address", "thread"))) uintptr_t
clt_stack_word(const uintptr_t *slot)
{
    return *slot;
}

static CLT_ALWAYS_INLINE const struct clt_guard *
clt_guard_first_failing(const struct clt_guard *guard)
{
    for (;; guard += 16) {
#pragma GCC unroll 16
        for (int i = 0; i < 16; i++)
            if (clt_unlikely(clt_stack_word(guard[i].slot) != guard[i].value))
                return &guard[i];
    }
}

static inline bool clt_guard_is_end(const struct clt_guard *guard)
{
    return guard->value == CLT_GUARD_END;
}

#endif
