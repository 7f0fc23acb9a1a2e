/*
 * Stacks with source lines. Frames, stacks and their text are interned: they last as long as the
 * process, and equal ones have the same address.
 */
#ifndef CLT_REPORT_SYMBOLS_BACKTRACE_H
#define CLT_REPORT_SYMBOLS_BACKTRACE_H

#include <stdbool.h>
#include <stddef.h>

#include "report/symbols/origin.h"

/* The most frames in a stack, with the inlined ones. */
#define CLT_BACKTRACE_DEPTH_MAX (4 * CLT_STACK_DEPTH_MAX)

struct clt_backtrace {
    const char *call; /* the OpenCL function, or NULL */
    /*
     * Two stacks, in any process, are one site if they have the same `identity`: the call, and the
     * source lines of the frames that tell. `exact_identity` takes the lines of all frames.
     */
    const void *identity;
    const void *exact_identity;
    size_t depth;
    size_t place; /* the index of clt_backtrace_place */
    bool has_user_frames;
    bool has_runtime_frames;
    const struct clt_source_frame *const *frames;
};

/* NULL for NULL or empty text. */
const char *clt_text_intern(const char *text);

/* The frame's text must be interned already. */
const struct clt_source_frame *clt_source_frame_intern(const struct clt_source_frame *frame);
const struct clt_backtrace *
clt_backtrace_intern(const char *call, const struct clt_source_frame *const *frames, size_t depth);

/* Whose code the frame at `index` is. */
enum clt_frame_origin clt_backtrace_origin(const struct clt_backtrace *stack, size_t index);

/* Whether a frame only runs the stack's Python or Java frames. Those vary as code warms up. */
bool clt_backtrace_is_interpreter(const struct clt_backtrace *stack, size_t index);

/* Whether a frame tells sites apart: the user's do, and if there are none, all but an
 * interpreter's. */
bool clt_backtrace_tells(const struct clt_backtrace *stack, size_t index);

/*
 * The frame that names a stack in every output: the innermost of the user's. Failing that it is the
 * innermost of a library, with a name if one has. NULL only if `stack` is NULL or has no frames.
 */
const struct clt_source_frame *clt_backtrace_place(const struct clt_backtrace *stack);

/* How many frames reach to the place and `callers` more that tell. The stack must have a frame. */
size_t clt_backtrace_callers_end(const struct clt_backtrace *stack, size_t callers);

/* The stack as cltrack 0.1 recorded it: without runtime frames, and with aliases for names. */
const struct clt_backtrace *clt_backtrace_as_of_0_1(const struct clt_backtrace *stack);

/* Orders stacks, which may be NULL, in a way that is the same in every run. */
int clt_backtrace_compare(const struct clt_backtrace *left, const struct clt_backtrace *right);

/* Frees all that is interned, or that and the symbols. No report may be left. */
void clt_backtrace_forget_interned(void);
void clt_backtrace_forget_all(void);

#endif
