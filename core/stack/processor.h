/*
 * What a walk must know of the processor. On any other than these, libgcc unwinds every stack.
 *
 * A capture starts from CLT_THIS_FRAME(), the address of two words: the caller's frame pointer and
 * the return address. It is valid until the end of the block. On x86-64 those words are the top of
 * the frame. AArch64 has them anywhere in it, so two functions may have them at one address for
 * callers at different depths. There they are copied, and a third is the caller's stack pointer.
 */
#ifndef CLT_CORE_STACK_PROCESSOR_H
#define CLT_CORE_STACK_PROCESSOR_H

#include <stdint.h>

#if defined(__x86_64__)

#define CLT_CAN_WALK 1
#define CLT_DWARF_FP 6
#define CLT_DWARF_SP 7
#define CLT_DWARF_RETURN 16
/* mov $15, %rax; syscall */
#define CLT_SIGRETURN_CODE "\x48\xc7\xc0\x0f\x00\x00\x00\x0f\x05"

#elif defined(__aarch64__) && defined(__AARCH64EL__)

#define CLT_CAN_WALK 1
#define CLT_DWARF_FP 29
#define CLT_DWARF_SP 31
#define CLT_DWARF_RETURN 30
/* mov x8, #139; svc #0 */
#define CLT_SIGRETURN_CODE "\x68\x11\x80\xd2\x01\x00\x00\xd4"
#define CLT_FRAME_IS_COPY
#define CLT_SIGNS_RETURNS

#else

#define CLT_CAN_WALK 0
#define CLT_DWARF_FP 0
#define CLT_DWARF_SP 1
#define CLT_DWARF_RETURN 2
#define CLT_SIGRETURN_CODE "?"

#endif

#ifdef CLT_FRAME_IS_COPY
/* Clang's __builtin_dwarf_cfa gives the frame pointer here. */
#ifdef __clang__
#define CLT_ENTRY_STACK_POINTER() __builtin_sponentry()
#else
#define CLT_ENTRY_STACK_POINTER() __builtin_dwarf_cfa()
#endif
#define CLT_THIS_FRAME()                                                                           \
    ((const void *)(const void *[]){*(void **)__builtin_frame_address(0),                          \
                                    __builtin_return_address(0), CLT_ENTRY_STACK_POINTER()})
#else
#define CLT_THIS_FRAME() __builtin_frame_address(0)
#endif

/* The stack pointer of the caller of `frame`. Without a walk, only a bound between the two. */
static inline uintptr_t clt_stack_pointer_above(const void *frame)
{
#if defined(CLT_FRAME_IS_COPY)
    return ((const uintptr_t *)frame)[2];
#elif defined(__riscv) || defined(__loongarch__)
    return (uintptr_t)frame;
#else
    return (uintptr_t)frame + 2 * sizeof(uintptr_t);
#endif
}

/* A saved return address without its signature. The instruction does nothing where none signs. */
static inline uintptr_t clt_unsigned_address(uintptr_t saved)
{
#ifdef CLT_SIGNS_RETURNS
    register uintptr_t link __asm__("x30") = saved;
    __asm__("hint 7 /* xpaclri */" : "+r"(link));
    return link;
#else
    return saved;
#endif
}

#endif
