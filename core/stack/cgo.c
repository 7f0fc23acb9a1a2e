/* The offsets differ between versions of Go, so they are read from the code that uses them. */
#include "core/stack/cgo.h"

#include <stddef.h>

#ifdef __aarch64__

static bool loads_from_sp(uint32_t instruction, unsigned target)
{
    return (instruction & 0xffc003ff) == (0xf94003e0 | target);
}

static unsigned load_offset(uint32_t instruction)
{
    return 8 * (instruction >> 10 & 0xfff);
}

bool clt_cgo_frame_at(uintptr_t return_address, struct clt_cgo_frame *frame)
{
    /* mov x9, x0; ldr x28, [sp, GOROUTINE]; bl save_g; ldr x5, [x28, 8]; ldr x6, [sp, DEPTH] */
    const volatile uint32_t *code = (const uint32_t *)return_address;
    if (code[0] != 0xaa0003e9 || !loads_from_sp(code[1], 28) || code[3] != 0xf9400785 ||
        !loads_from_sp(code[4], 6))
        return false;
    *frame = (struct clt_cgo_frame){load_offset(code[1]), load_offset(code[4]), sizeof(uintptr_t)};
    return true;
}

#else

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
            *frame = (struct clt_cgo_frame){*goroutine, depth ? *depth : 0, 0};
            return true;
        }
    }
    return false;
}

#endif
