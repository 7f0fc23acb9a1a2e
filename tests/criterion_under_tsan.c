/*
 * Lets Criterion start under ThreadSanitizer. Its sandbox maps an arena at 0x200000000000 plus
 * 16 MiB times a number from rand_r, and nearly all of that range is the sanitizer's shadow. These
 * numbers put it just below the program, so a test that needs random numbers uses nrand48.
 */
#include <stdlib.h>

int rand_r(unsigned *seed)
{
    return 0x350000 + (int)(++*seed % 0x4000);
}

/* A test's process has threads of Criterion's, which would forbid its children to start any. */
const char *__tsan_default_options(void)
{
    return "die_after_fork=0";
}
