/* The bytes of a saved program or a cache entry, as docs/programs.md lays them out. */
#ifndef CLT_OBJECTS_PROGRAMS_SAVED_FORMAT_H
#define CLT_OBJECTS_PROGRAMS_SAVED_FORMAT_H

#include "wrappers/objects/programs/file_io.h"

/* A run of another's bytes. In a file, a NUL follows each. */
struct clt_field {
    const char *data;
    size_t size;
};

struct clt_saved_binary {
    const char *device;
    const char *driver;
    struct clt_field bytes;
};

/* A file that has been checked. It points into the file's bytes. */
struct clt_saved {
    struct clt_field key; /* of a cache entry; empty in a saved program */
    const char *parameters;
    struct clt_field binaries; /* for clt_saved_next */
};

enum clt_saved_status {
    CLT_SAVED_WHOLE,
    CLT_SAVED_BARE, /* of format 1: a driver's binary alone, or anything else */
    CLT_SAVED_CUT,
    CLT_SAVED_DAMAGED,
    CLT_SAVED_LATER, /* whole, but of a later format */
};

enum clt_saved_status clt_saved_parse(const struct clt_contents *file, struct clt_saved *saved);

/* Takes the first of `binaries` off them. False if there is none. */
bool clt_saved_next(struct clt_field *binaries, struct clt_saved_binary *binary);

/* A stream for clt_saved_add and clt_saved_end, or NULL without memory. */
FILE *clt_saved_begin(struct clt_contents *file, struct clt_field key, const char *parameters);
void clt_saved_add(FILE *stream, const struct clt_saved_binary *binary);
/* False without memory. */
bool clt_saved_end(FILE *stream, struct clt_contents *file);

/* Writes a field with its size, so that no two lists of fields have the same bytes. */
void clt_field_write(FILE *stream, struct clt_field field);
void clt_field_write_text(FILE *stream, const char *text);

#endif
