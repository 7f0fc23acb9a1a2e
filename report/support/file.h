/* Reading a whole file within a limit, and writing one whole or not at all. */
#ifndef CLT_REPORT_SUPPORT_FILE_H
#define CLT_REPORT_SUPPORT_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include "report/support/stream.h"

/* A descriptor for reading, or -1. It never opens a device or waits on a FIFO. */
int clt_file_open_regular(const char *path);

/* Writes and flushes. A closed pipe or a size limit gives false with errno, not a signal. */
bool clt_stream_write(FILE *out, const void *bytes, size_t size);
bool clt_stream_print(FILE *out, struct clt_content content);

/* The length of the UTF-8 byte-order mark that the text starts with, or 0. */
size_t clt_byte_order_mark(const char *text, size_t size);

/* The bytes of a file and a NUL, to free; or NULL with errno, which is EFBIG past `limit`. */
char *clt_file_read(const char *path, size_t limit, size_t *size);

/*
 * Replaces a regular file by renaming a finished one over it, following symbolic links and keeping
 * its mode. Devices, FIFOs and open descriptors (/dev/stdout) are written in place. Returns false
 * with errno.
 */
bool clt_file_write(const char *path, const void *bytes, size_t size);
bool clt_file_print(const char *path, struct clt_content content);

/*
 * Whether clt_file_write of `path` would replace the file at `other`, under any name or link. That
 * need not exist yet. Devices and streams are not replaced.
 */
bool clt_file_would_replace(const char *path, const char *other);

/* Whether clt_file_write can be expected to work, else false with errno. It changes nothing. */
bool clt_file_can_write(const char *path);

#endif
