/* A call path as data: each hop is a function of some shape that calls the next. */
#ifndef TESTS_STACK_PATH_H
#define TESTS_STACK_PATH_H

#include "core/stack/processor.h"
#include "probe.h"

#define PATH_HOPS_MAX 320

struct path;
typedef void hop_function(struct path *path);

struct hop {
    hop_function *function;
    size_t size; /* of its alloca, its recursion, ... */
};

struct path {
    struct hop hops[PATH_HOPS_MAX]; /* outermost first; the last is an end_* hop */
    unsigned at;
    unsigned function;
    bool is_in_handler;
    struct capture capture;
};

/* Keeps the call before it from being a tail call, and `data` in memory. */
#define STAY(data) __asm__ volatile("" : : "r"(data) : "memory")
#define HOP_SIZE(path) ((path)->hops[(path)->at].size)
#define NEXT_HOP(path) ((path)->hops[++(path)->at].function(path))

enum shape {
    PLAIN,
    TWIN, /* a frame like PLAIN's, with two calls to choose from by size */
    LARGE,
    ALLOCA,
    REALIGNED,
    TAIL_CALL,
    RECURSIVE,
    BUSY, /* uses every register, the frame pointer's too if it may */
    CLEANUP,
    SHAPE_COUNT,
};

/* The shapes, as three sets of compiler flags make them. */
extern hop_function *const hops_lean[SHAPE_COUNT];
extern hop_function *const hops_framed[SHAPE_COUNT];
extern hop_function *const hops_unoptimized[SHAPE_COUNT];

/* Detours through code that is not the compiler's. */
hop_function hop_signal;    /* on an alternate stack if the size is odd */
hop_function hop_fiber;     /* on a stack that is unmapped afterwards */
hop_function hop_libc;      /* a callback from qsort_r */
hop_function hop_probe;     /* a callback from the capturing library */
hop_function hop_odd_rule;  /* its frame is found through another register */
hop_function hop_unlisted;  /* it has no unwind information */
hop_function hop_generated; /* it lies outside any module */

hop_function end_plain;
hop_function end_realigned;

/* Runs the rest of `path` on this stack. */
void path_continue_on(struct path *path, char *stack, size_t size);

/* Follows `path`, and fails the test if the stack differs from the plain unwinder's. */
struct capture path_follow(struct path *path);

/* Follows `path` twice from one place, and gives the second capture. */
struct capture path_follow_twice(struct path *path);

/* Whether this processor has a stack cache at all. */
#define CACHES ((bool)CLT_CAN_WALK)

#endif
