/* One-line messages from the tracker itself. */
#ifndef CLT_CORE_LOG_H
#define CLT_CORE_LOG_H

#include <stdbool.h>

/*
 * Writes "cltrack: MESSAGE\n" to clt_standard_error_open() in one write, with control characters
 * escaped. It allocates nothing, keeps errno, and raises no SIGPIPE.
 */
void clt_log(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* While it is muted, clt_log does nothing. */
void clt_log_mute(bool mutes);

#endif
