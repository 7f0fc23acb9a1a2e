/* A library that holds a buffer until its ELF destructor runs, and one until later still. */
#include "tests/programs/late.h"

#include "tests/programs/program.h"

static cl_mem held, held_longest;
static cl_int (*release_held)(cl_mem);

void release_late(cl_mem buffer, cl_int (*release)(cl_mem))
{
    *(held ? &held_longest : &held) = buffer;
    release_held = release;
}

__attribute__((destructor)) static void finish(void)
{
    if (held)
        OK(release_held(held));
}

static void finish_last(int status, void *unused)
{
    (void)status;
    (void)unused;
    if (held_longest)
        OK(release_held(held_longest));
}

/* In a library that the program is linked to, this handler runs after all ELF destructors. */
__attribute__((constructor)) static void start(void)
{
    on_exit(finish_last, NULL);
}
