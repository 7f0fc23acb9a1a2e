/* A stream whose one byte is written by exit()'s last step. */
#include "core/exit_order.h"

#include <errno.h>
#include <stdio.h>

#include "core/atomic.h"

/* Its exit handler comes before the flush, and ends the process if it finds a leak. */
void __lsan_do_leak_check(void) __attribute__((weak));

static FILE *stream;
static void (*deferred)(void);

static ssize_t on_flush(void *cookie, const char *bytes, size_t size)
{
    (void)cookie;
    (void)bytes;
    void (*last)(void) = clt_exchange(deferred, NULL);
    if (last) {
        last();
        /* Of what it wrote to streams that have had their turn. */
        fflush(NULL);
    }
    return (ssize_t)size;
}

__attribute__((constructor)) static void open_stream(void)
{
    static char buffer[BUFSIZ];
    int saved_errno = errno;
    if (!__lsan_do_leak_check)
        stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = on_flush});
    if (stream)
        setvbuf(stream, buffer, _IOFBF, sizeof buffer);
    errno = saved_errno;
}

bool clt_exit_defer(void (*last)(void))
{
    clt_store(deferred, last);
    return stream && fputc_unlocked(0, stream) != EOF;
}
