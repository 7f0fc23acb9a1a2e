/* Thunks for functions outside the model, which tell the registry when one is called. */
#include "wrappers/intercept/calls/unmodelled.h"

#include "core/alloc.h"
#include "registry/track.h"

/*
 * A thunk does not know its function's parameters. On every 64-bit Linux, integers and pointers
 * take a word each, and the caller removes them. So it passes on more words than any function has,
 * and the registers for floating point. The spare words are whatever its caller's frame holds.
 */
#define WORDS(each)                                                                                \
    each(a), each(b), each(c), each(d), each(e), each(f), each(g), each(h), each(i), each(j),      \
        each(k), each(l), each(m), each(n), each(o), each(p), each(q), each(r), each(s), each(t),  \
        each(u), each(v), each(w), each(x)
#define REALS(each) each(ra), each(rb), each(rc), each(rd), each(re), each(rf), each(rg), each(rh)
#define WORD(name) uintptr_t name
#define REAL(name) double name
#define NAME(name) name

typedef uintptr_t (*any_function)(WORDS(WORD), REALS(REAL));

/* The numbers below THUNKS, in octal. */
/* clang-format off */
#define EIGHT(each, high) each(high##0) each(high##1) each(high##2) each(high##3) \
                          each(high##4) each(high##5) each(high##6) each(high##7)
#define EACH_THUNK(each) EIGHT(each, 00) EIGHT(each, 01) EIGHT(each, 02) EIGHT(each, 03) \
                         EIGHT(each, 04) EIGHT(each, 05) EIGHT(each, 06) EIGHT(each, 07)
/* clang-format on */
#define THUNKS 64

static any_function targets[THUNKS];
static const char *names[THUNKS];

/* The barrier forbids a tail call, which would write the spare words back to the caller. */
#define DEFINE(number)                                                                             \
    static uintptr_t thunk_##number(WORDS(WORD), REALS(REAL))                                      \
    {                                                                                              \
        clt_track_unmodelled(clt_load_acquire(names[number]));                                     \
        uintptr_t result = clt_load(targets[number])(WORDS(NAME), REALS(NAME));                    \
        __asm__ volatile("" : : : "memory");                                                       \
        return result;                                                                             \
    }
#define LIST(number) thunk_##number,

EACH_THUNK(DEFINE)

void *clt_unmodelled_wrap(const char *name, void *function)
{
    static const any_function thunks[THUNKS] = {EACH_THUNK(LIST)};
    for (int i = 0; i < THUNKS; i++) {
        any_function known = NULL;
        if (!clt_cas(targets[i], &known, (any_function)function) && known != (any_function)function)
            continue;
        const char *none = NULL;
        char *copy = clt_load(names[i]) ? NULL : clt_strdup(name);
        if (copy && !clt_cas(names[i], &none, copy))
            clt_free(copy);
        if (clt_load(names[i]))
            return (void *)thunks[i];
    }
    clt_track_unmodelled(name);
    return function;
}
