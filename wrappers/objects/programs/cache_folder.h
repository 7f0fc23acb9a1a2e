/*
 * The files of a cache. An entry is only ever renamed into place or removed, so processes and
 * threads share a folder with no lock. Nothing here sets an error.
 */
#ifndef CLT_OBJECTS_PROGRAMS_CACHE_FOLDER_H
#define CLT_OBJECTS_PROGRAMS_CACHE_FOLDER_H

#include "wrappers/objects/programs/file_io.h"

/* The absolute path of `given`, or of the default folder for NULL. Text to free(), or NULL. */
char *clt_cache_folder_path(const char *given);

/* Makes the folder if need be, and says whether it takes new files. */
bool clt_cache_folder_prepare(const char *folder);

/* Reads the file that has the key's hash as its name, and marks it as just used. */
bool clt_cache_folder_read(const char *folder, const struct clt_contents *key,
                           struct clt_contents *file);

/* Writes that file, and removes the least recently used ones until `max_bytes` hold the rest. */
bool clt_cache_folder_write(const char *folder, const struct clt_contents *key,
                            const struct clt_contents *file, size_t max_bytes);

#endif
