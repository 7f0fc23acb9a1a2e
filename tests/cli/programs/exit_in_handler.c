/* Leaks a context, and exits from a signal handler that has interrupted malloc inside stdio. */
#include <signal.h>
#include <unistd.h>

#include "tests/cli/programs/common.h"

#ifndef TEST_SANITIZED
void *__libc_malloc(size_t size);

static volatile sig_atomic_t is_armed, is_inside;

/* A real one that was entered twice would hang, or corrupt the heap. */
__attribute__((visibility("default"))) void *malloc(size_t size)
{
    if (is_inside)
        _exit(EXIT_FAILURE);
    is_inside = is_armed;
    if (is_armed)
        raise(SIGTERM);
    return __libc_malloc(size);
}

static void leave(int signal)
{
    (void)signal;
    exit(EXIT_SUCCESS); /* NOLINT: many programs do */
}
#endif

int main(void)
{
#ifndef TEST_SANITIZED
    CHECK(open_context() != NULL);
    signal(SIGTERM, leave);
    is_armed = 1;
    puts("the first output allocates its buffer");
#endif
    return EXIT_FAILURE;
}
