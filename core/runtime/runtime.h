/* What the reader of a language's runtime provides: the frames of the thread that calls it. */
#ifndef CLT_CORE_RUNTIME_RUNTIME_H
#define CLT_CORE_RUNTIME_RUNTIME_H

#include "core/runtime/exports.h"
#include "core/runtime/function.h"
#include "core/runtime/memo.h"

/*
 * An anchor tells which native frame runs a runtime's frame. It is an address inside that native
 * frame, or one of these.
 */
#define CLT_ANCHOR_CALLER 0            /* the same one that runs the frame's caller */
#define CLT_ANCHOR_INTERPRETER 1       /* the next one in the runtime's `interpreter` */
#define CLT_ANCHOR_OUTSIDE UINTPTR_MAX /* none that can be unwound */

/* One thread's working memory, which is too large for a fiber's stack. It starts as zeroes. */
struct clt_runtime_frames {
    unsigned limit;
    unsigned depth;
    struct clt_ledger_frame kept[CLT_STACK_DEPTH_MAX]; /* innermost first */
    uintptr_t anchors[CLT_STACK_DEPTH_MAX];
    struct clt_memo known[CLT_LANGUAGE_COUNT]; /* from a place in the code to its frame */
    struct clt_name file;
    struct clt_name function;
};

struct clt_runtime {
    /*
     * Adds this thread's frames, if it has any, up to the limit. A frame that there was no memory
     * for has no module. Returns false if the runtime is not one whose frames can be read.
     */
    bool (*read)(struct clt_runtime *runtime, struct clt_runtime_frames *frames);
    struct clt_export interpreter;
};

/* A kind of runtime. Its state is `size` zeroed bytes that start with a clt_runtime. */
struct clt_runtime_kind {
    const char *symbol; /* that only a file which holds such a runtime exports */
    size_t size;
    void (*open)(struct clt_runtime *runtime, const struct clt_exports *file);
};

extern CLT_HIDDEN const struct clt_runtime_kind clt_python, clt_java;

static inline void clt_runtime_frames_add(struct clt_runtime_frames *frames,
                                          struct clt_ledger_frame frame, uintptr_t anchor)
{
    frames->anchors[frames->depth] = anchor;
    frames->kept[frames->depth++] = frame;
}

#endif
