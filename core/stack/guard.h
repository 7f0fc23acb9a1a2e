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
 * A guard whose slot is one of clt_guard_kind_slots always fails, since those are 0 and its value
 * is not. That ends the comparing loop, which thus needs no count, and the slot's index says what
 * to do.
 */
enum clt_guard_kind {
    CLT_GUARD_KIND_END,     /* the stack is proven */
    CLT_GUARD_KIND_UNLOADS, /* go on if the value is still clt_elf_image_unloads() */
    CLT_GUARD_KIND_FOREIGN, /* go on if the value, an address, still has no module and no caller */
    CLT_GUARD_KIND_RUNTIME, /* the value, a site, is proven, but lacks any runtime's frames */
    CLT_GUARD_KINDS,
};

extern CLT_HIDDEN const uintptr_t clt_guard_kind_slots[CLT_GUARD_KINDS];

/*
 * The values of the guard that ends a stack, of one that has become a fork, and of one whose slot
 * is a module's `mark`. They are no addresses, so no slot of a stack that can be unwound holds
 * them.
 */
#define CLT_GUARD_END UINTPTR_MAX
#define CLT_GUARD_FORK (UINTPTR_MAX - 1)
#define CLT_GUARD_LOADED (UINTPTR_MAX - 2)

/* The guard's clt_guard_kind, or at least CLT_GUARD_KINDS if its slot can hold its value. */
static inline size_t clt_guard_kind(const struct clt_guard *guard)
{
    return ((uintptr_t)guard->slot - (uintptr_t)clt_guard_kind_slots) /
           sizeof *clt_guard_kind_slots;
}

/* Makes the check that a guard of a kind that says "go on if" asks for. */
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
