/* A C library whose frames have known names and lines. */
#include "tests/report/programs/inner.h"

static __attribute__((noinline)) uintptr_t outer(int *lines)
{
    lines[1] = __LINE__ + 1;
    return inner(&lines[0]);
}

uintptr_t probe(int *lines)
{
    return outer(lines);
}
