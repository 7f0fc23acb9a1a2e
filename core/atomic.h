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

/* These are sequentially consistent. Arithmetic gives the new value. */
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
