/* Short names for atomic access to plain fields, and for branch hints. */
#ifndef CLT_CORE_ATOMIC_H
#define CLT_CORE_ATOMIC_H

#include <stdbool.h>

#define clt_likely(condition) __builtin_expect(!!(condition), 1)
#define clt_unlikely(condition) __builtin_expect(!!(condition), 0)

/* On a declaration, lets other files of the library reach a variable without the GOT. */
#define CLT_HIDDEN __attribute__((visibility("hidden")))
#define CLT_ALWAYS_INLINE inline __attribute__((always_inline))
#define CLT_COLD __attribute__((cold, noinline))

#define clt_load(field) __atomic_load_n(&(field), __ATOMIC_RELAXED)
#define clt_store(field, value) __atomic_store_n(&(field), (value), __ATOMIC_RELAXED)
#define clt_load_acquire(field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)
#define clt_store_release(field, value) __atomic_store_n(&(field), (value), __ATOMIC_RELEASE)

/*
 * Keeps earlier loads before later ones, and earlier stores before later ones. x86-64 does both by
 * itself. gcc's ThreadSanitizer refuses a bare fence.
 */
#ifdef __SANITIZE_THREAD__
#define clt_order(kind) __atomic_signal_fence(kind)
#else
#define clt_order(kind) __atomic_thread_fence(kind)
#endif
#define clt_order_loads() clt_order(__ATOMIC_ACQUIRE)
#define clt_order_stores() clt_order(__ATOMIC_RELEASE)

/*
 * These are sequentially consistent. That is no fence except on x86-64: a later relaxed access may
 * pass the store of one, and an earlier relaxed load may pass clt_load_ordered. Arithmetic gives
 * the new value.
 */
#define clt_load_ordered(field) __atomic_load_n(&(field), __ATOMIC_SEQ_CST)
#define clt_add(field, value) __atomic_add_fetch(&(field), (value), __ATOMIC_SEQ_CST)
#define clt_sub(field, value) __atomic_sub_fetch(&(field), (value), __ATOMIC_SEQ_CST)
#define clt_set_bits(field, bits) __atomic_or_fetch(&(field), (bits), __ATOMIC_SEQ_CST)
#define clt_clear_bits(field, bits) __atomic_and_fetch(&(field), ~(bits), __ATOMIC_SEQ_CST)
#define clt_exchange(field, value) __atomic_exchange_n(&(field), (value), __ATOMIC_SEQ_CST)
#define clt_cas(field, expected, value)                                                            \
    __atomic_compare_exchange_n(&(field), (expected), (value), false, __ATOMIC_SEQ_CST,            \
                                __ATOMIC_SEQ_CST)

#endif
