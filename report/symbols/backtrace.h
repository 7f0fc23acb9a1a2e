/*
 * Stacks with source lines. Frames, stacks and their text are interned: they last as long as the
 * process, and equal ones have the same address.
 */
#ifndef CLT_REPORT_SYMBOLS_BACKTRACE_H
#define CLT_REPORT_SYMBOLS_BACKTRACE_H

#include <stdbool.h>
#include <stddef.h>

#include "core/ledger/layout.h"

/* Text that is not known is NULL. All of it is untrusted: print it with clt_print_text. */
struct clt_source_frame {
    const char *function; /* demangled */
    const char *file;     /* as it is shown: short where it can be */
    const char *path;     /* the same file in full */
    const char *module;
    uint64_t offset;
    uint32_t line;
    uint8_t inlined;   /* 1 if its code lies inside the next frame's */
    uint8_t replaced;  /* 1 if the module's file is no longer the one that ran */
    uint16_t language; /* clt_language. Unless it is native, there is no module and no offset */
};

/* The most frames in a stack, with the inlined ones. */
#define CLT_BACKTRACE_DEPTH_MAX (4 * CLT_STACK_DEPTH_MAX)

struct clt_backtrace {
    const char *call; /* the OpenCL function, or NULL */
    /* The same for two stacks through the same source lines, in any process. */
    const void *identity;
    size_t depth;
    const struct clt_source_frame *const *frames;
};

/* NULL for NULL or empty text. */
const char *clt_text_intern(const char *text);

/* The frame's text must be interned already. */
const struct clt_source_frame *clt_source_frame_intern(const struct clt_source_frame *frame);
const struct clt_backtrace *
clt_backtrace_intern(const char *call, const struct clt_source_frame *const *frames, size_t depth);

/* Parts of the paths of the C++ bindings and the standard library. It ends with NULL. */
extern const char *const clt_system_headers[];

/* The frame that best names a stack: the innermost outside system headers. NULL if it has none. */
const struct clt_source_frame *clt_backtrace_place(const struct clt_backtrace *stack);

/* Orders stacks, which may be NULL, in a way that is the same in every run. */
int clt_backtrace_compare(const struct clt_backtrace *left, const struct clt_backtrace *right);

/* Frees all that is interned, or that and the symbols. No report may be left. */
void clt_backtrace_forget_interned(void);
void clt_backtrace_forget_all(void);

#endif
