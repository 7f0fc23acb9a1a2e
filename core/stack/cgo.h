/* Recognises where Go calls C: runtime.asmcgocall, which has left the goroutine's stack. */
#ifndef CLT_CORE_STACK_CGO_H
#define CLT_CORE_STACK_CGO_H

#include <stdbool.h>
#include <stdint.h>

/* Where that frame keeps its way back, as offsets from its stack pointer. */
struct clt_cgo_frame {
    unsigned goroutine; /* a pointer to two words: the bounds of the goroutine's stack */
    unsigned depth;     /* the bytes of that stack in use */
    /* 0 if C got Go's frame pointer. Otherwise that points so far below the bytes in use. */
    unsigned record_below;
};

/* Whether `return_address` returns to such a frame. */
bool clt_cgo_frame_at(uintptr_t return_address, struct clt_cgo_frame *frame);

#endif
