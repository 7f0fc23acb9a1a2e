/* Whole files, and the blocks of bytes that they are read into and written from. */
#ifndef CLT_OBJECTS_PROGRAMS_FILE_IO_H
#define CLT_OBJECTS_PROGRAMS_FILE_IO_H

#include <stdio.h>

#include "wrappers/objects/support/object.h"

#define CLT_BYTE_ORDER_MARK "\xef\xbb\xbf"

struct clt_contents {
    char *data; /* followed by a NUL, and to free(); or NULL */
    size_t size;
};

/* A stream that writes into `bytes`, or NULL. */
FILE *clt_contents_open(struct clt_contents *bytes);

/* Closes that stream. If memory ran out, this is false and there are no bytes. */
bool clt_contents_close(FILE *stream, struct clt_contents *bytes);

/* Reads a file that the user has named, which may be a pipe. */
cl_int clt_file_read(const char *path, struct clt_contents *contents, struct clt_api_call call);

/* These two set no error, and return an errno value. */

/* Reads only a regular file, so it never waits for a writer. */
int clt_file_read_regular(const char *path, struct clt_contents *contents);

/* Writes a draft, whose name starts with `path`, and renames it. */
int clt_file_replace(const char *path, const struct clt_contents *contents);

#endif
