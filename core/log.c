/* One-line messages from the tracker itself. */
#include "core/log.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/atomic.h"
#include "core/standard_error.h"

/* The command's programs leave these out, since their descriptor 2 stays what it is. */
#pragma weak clt_standard_error_open
#pragma weak clt_standard_error_close

#define LINE_MAX_BYTES 1024
#define ESCAPE_BYTES 4

static bool is_muted;

void clt_log_mute(bool mutes)
{
    clt_store(is_muted, mutes);
}

/* Writes without the signals that a closed pipe or a file size limit would send. */
static void write_quietly(int descriptor, const char *bytes, size_t length)
{
    sigset_t fatal, previous, pending;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &previous);
    sigpending(&pending);
    if (TEMP_FAILURE_RETRY(write(descriptor, bytes, length)) < 0 &&
        !sigismember(&pending, SIGPIPE) && !sigismember(&pending, SIGXFSZ))
        sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

/* The bytes of the C0 or, in UTF-8, C1 control character at `text`; 0 for any other. */
static size_t control_length(const unsigned char *text)
{
    if (text[0] < 0x20 || text[0] == 0x7f)
        return 1;
    return text[0] == 0xc2 && text[1] >= 0x80 && text[1] < 0xa0 ? 2 : 0;
}

void clt_log(const char *format, ...)
{
    if (clt_load(is_muted))
        return;
    int saved = errno;
    char message[LINE_MAX_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char line[LINE_MAX_BYTES] = "cltrack: ";
    size_t length = strlen(line);
    const unsigned char *text = (const unsigned char *)message;
    while (*text && length + ESCAPE_BYTES + 1 < sizeof line) {
        size_t control = control_length(text);
        if (control) {
            length +=
                (size_t)snprintf(line + length, ESCAPE_BYTES + 1, "\\x%02x", text[control - 1]);
            text += control;
        } else {
            line[length++] = (char)*text++;
        }
    }
    line[length++] = '\n';
    if (clt_standard_error_open) {
        struct clt_standard_error errors = clt_standard_error_open();
        write_quietly(errors.descriptor, line, length);
        clt_standard_error_close(errors);
    } else {
        write_quietly(STDERR_FILENO, line, length);
    }
    errno = saved;
}
