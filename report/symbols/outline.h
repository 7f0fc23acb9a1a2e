/*
 * The outline of a stack: the frames that survive a rebuild, by names that do.
 *
 * They are those that tell sites apart, so a cache may send a library down another path. The
 * callers of code that runs only once are left out, since any of them may come first.
 */
#ifndef CLT_REPORT_SYMBOLS_OUTLINE_H
#define CLT_REPORT_SYMBOLS_OUTLINE_H

#include "report/symbols/backtrace.h"

struct clt_outline {
    size_t depth;
    const struct clt_source_frame *frames[CLT_BACKTRACE_DEPTH_MAX]; /* innermost first */
};

/* `stack` may be NULL. */
void clt_outline_of(const struct clt_backtrace *stack, struct clt_outline *outline);

/*
 * What a frame is called in any build, interned: its function's bare name, else the name of its
 * module without folder or version, else NULL.
 */
const char *clt_outline_name(const struct clt_source_frame *frame);

#endif
