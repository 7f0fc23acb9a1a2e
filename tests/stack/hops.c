/* Frames of every shape that a compiler makes. HOPS names this build's table of them. */
#include <alloca.h>

#include "path.h"

static void plain(struct path *path)
{
    NEXT_HOP(path);
    STAY(path);
}

static void twin(struct path *path)
{
    if (HOP_SIZE(path) % 2) {
        NEXT_HOP(path);
        __asm__ volatile("nop");
    } else {
        NEXT_HOP(path);
    }
    STAY(path);
}

static void large(struct path *path)
{
    char untouched[3000];
    NEXT_HOP(path);
    STAY(untouched);
}

/* The memory is left as it is, with the return addresses of earlier paths in it. */
static void with_alloca(struct path *path)
{
    char *untouched = alloca(16 * HOP_SIZE(path) + 1);
    STAY(untouched);
    NEXT_HOP(path);
    STAY(untouched);
}

static void realigned(struct path *path)
{
    _Alignas(64) char aligned[64];
    char variable[16 * HOP_SIZE(path) + 1];
    STAY(variable);
    NEXT_HOP(path);
    STAY(aligned);
    STAY(variable);
}

static void tail_call(struct path *path)
{
    NEXT_HOP(path);
}

static __attribute__((noinline)) void recurse(struct path *path, size_t levels)
{
    if (levels)
        recurse(path, levels - 1);
    else
        NEXT_HOP(path);
    STAY(path);
}

static void recursive(struct path *path)
{
    recurse(path, HOP_SIZE(path));
}

static void busy(struct path *path)
{
    static volatile size_t source;
    size_t first = source, second = source, third = source;
    size_t fourth = source, fifth = source, sixth = source;
    NEXT_HOP(path);
    __asm__ volatile("" : : "r"(first), "r"(second), "r"(third));
    __asm__ volatile("" : : "r"(fourth), "r"(fifth), "r"(sixth));
}

static void clean_up(struct path **path)
{
    STAY(path);
}

/* Has a personality routine, as C++ functions do. */
static void with_cleanup(struct path *path)
{
    __attribute__((cleanup(clean_up))) struct path *guarded = path;
    NEXT_HOP(guarded);
}

hop_function *const HOPS[SHAPE_COUNT] = {
    [PLAIN] = plain,         [TWIN] = twin,           [LARGE] = large,
    [ALLOCA] = with_alloca,  [REALIGNED] = realigned, [TAIL_CALL] = tail_call,
    [RECURSIVE] = recursive, [BUSY] = busy,           [CLEANUP] = with_cleanup,
};
