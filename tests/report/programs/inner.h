/* Gives a return address inside an inlined function, and the line of that call. */
#ifndef TESTS_REPORT_PROGRAMS_INNER_H
#define TESTS_REPORT_PROGRAMS_INNER_H

#include <stdint.h>

static __attribute__((noinline)) uintptr_t return_address(void)
{
    return (uintptr_t)__builtin_return_address(0);
}

static inline __attribute__((always_inline)) uintptr_t inner(int *line)
{
    *line = __LINE__ + 1;
    volatile uintptr_t address = return_address();
    return address;
}

#endif
