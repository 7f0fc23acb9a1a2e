/* How to get from a frame to its caller's, as read from its DWARF unwind information. */
#ifndef CLT_CORE_STACK_CFI_H
#define CLT_CORE_STACK_CFI_H

#include <stdint.h>

/* Where the caller's stack pointer is: DWARF's CFA. */
enum clt_caller_rule {
    CLT_CALLER_UNKNOWN,   /* a signal frame, or a rule that guards cannot express */
    CLT_CALLER_NONE,      /* the outermost frame */
    CLT_CALLER_UNLISTED,  /* code without unwind information, where a stack ends too */
    CLT_CALLER_FROM_SP,   /* stack pointer + offset */
    CLT_CALLER_FROM_FP,   /* frame pointer + offset */
    CLT_CALLER_BEHIND_FP, /* the word at frame pointer + offset: GCC's realigned frames */
};

/* Where the caller's frame pointer is. */
enum clt_saved_rule {
    CLT_SAVED_UNTOUCHED,
    CLT_SAVED_UNKNOWN,
    CLT_SAVED_AT_CALLER, /* the word at the caller's stack pointer + offset */
    CLT_SAVED_AT_FP,     /* the word at frame pointer + offset */
};

struct clt_frame_rule {
    enum clt_caller_rule caller : 8;
    enum clt_saved_rule saved : 8;
    int32_t caller_offset;
    int32_t saved_offset;
    int32_t return_offset; /* of the return address, from the caller's stack pointer */
};

/* The rule of the frame that `return_address` returns to. */
struct clt_frame_rule clt_frame_rule_at(uintptr_t return_address);

#endif
