/* The offsets differ between versions of Go, so they are read from the code that uses them. */
#include "core/stack/cgo_x86_64.h"

#include <stddef.h>

/* An instruction of at most this size, which finds the thread's data, may come first. */
#define SKIPPED_MAX 9

/* The code after `bytes`, or NULL if it does not start with them. It reads no further than it must.
 */
static const uint8_t *after(const uint8_t *code, const char *bytes)
{
    for (; code && *bytes; code++, bytes++)
        if (*code != (uint8_t)*bytes)
            return NULL;
    return code;
}

bool clt_cgo_frame_at(uintptr_t return_address, struct clt_cgo_frame *frame)
{
    for (unsigned skipped = 0; skipped <= SKIPPED_MAX; skipped++) {
        /* mov GOROUTINE(%rsp), %rdi; mov 8(%rdi), %rsi; sub DEPTH(%rsp), %rsi */
        const uint8_t *goroutine =
            after((const uint8_t *)return_address + skipped, "\x48\x8b\x7c\x24");
        if (!goroutine)
            continue;
        const uint8_t *operand = after(goroutine + 1, "\x48\x8b\x77\x08\x48\x2b");
        const uint8_t *depth = after(operand, "\x74\x24");
        if (depth || after(operand, "\x34\x24")) {
            *frame = (struct clt_cgo_frame){*goroutine, depth ? *depth : 0};
            return true;
        }
    }
    return false;
}
