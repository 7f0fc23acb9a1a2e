/* The header files that a build may read. */
#ifndef CLT_OBJECTS_PROGRAMS_HEADERS_H
#define CLT_OBJECTS_PROGRAMS_HEADERS_H

#include <stdbool.h>
#include <stdio.h>

/*
 * Writes to `key` the name and text of each header that `source` may include when it is built with
 * `options`, a list of `count` that may be NULL. False if that cannot be known for certain.
 */
bool clt_headers_write(FILE *key, const char *source, const char *const *options, size_t count);

#endif
