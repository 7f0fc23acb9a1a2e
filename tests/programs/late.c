/* A library that holds a buffer until its ELF destructor runs. */
#include "tests/programs/late.h"

#include "tests/programs/program.h"

static cl_mem held;
static cl_int (*release_held)(cl_mem);

void release_late(cl_mem buffer, cl_int (*release)(cl_mem))
{
    held = buffer;
    release_held = release;
}

__attribute__((destructor)) static void finish(void)
{
    if (held)
        OK(release_held(held));
}
