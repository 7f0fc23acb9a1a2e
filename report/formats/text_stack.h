/* Frames and stacks for a person: the user's own, with short names, unless they are wanted in full.
 */
#ifndef CLT_REPORT_FORMATS_TEXT_STACK_H
#define CLT_REPORT_FORMATS_TEXT_STACK_H

#include <stdio.h>

#include "report/symbols/backtrace.h"

/* The option `full-stacks`, for all that this process prints. */
extern bool clt_full_stacks;

/* The name by which a frame's function is shown, interned; or NULL. */
const char *clt_shown_function(const struct clt_source_frame *frame);

/* What stands on one line of a stack: a frame, or a run of library frames. */
struct clt_stack_line {
    size_t index;  /* of the frame; of a run, its outermost with a name, else its outermost */
    size_t folded; /* how many frames the run has, or 0 for a frame */
};

/* Fills `lines`, innermost first, and returns their number. */
size_t clt_stack_lines(const struct clt_backtrace *stack,
                       struct clt_stack_line lines[CLT_BACKTRACE_DEPTH_MAX]);

/* "3 library frames of cl::Buffer::Buffer(...)", which is what the frame outside them called. */
void clt_print_run(FILE *out, const struct clt_backtrace *stack, struct clt_stack_line run);

/* What follows the function in clt_print_frame. */
void clt_print_position(FILE *out, const struct clt_backtrace *stack, size_t index);

/* "make_tile src/tiles.c:41", or "(/opt/app+0x1267)" after as much as is known. */
void clt_print_frame(FILE *out, const struct clt_backtrace *stack, size_t index);

/* The frame that names a stack, or its call if it has no frames. `stack` may be NULL. */
void clt_print_place(FILE *out, const struct clt_backtrace *stack);

/* The same with up to `callers` of its callers, each after a " < ". */
void clt_print_site(FILE *out, const struct clt_backtrace *stack, size_t callers);

#endif
