/* The key of a cache entry: everything that decides what a build gives, in full. */
#ifndef CLT_OBJECTS_PROGRAMS_CACHE_KEY_H
#define CLT_OBJECTS_PROGRAMS_CACHE_KEY_H

#include "wrappers/objects/programs/saved.h"

/* It has no bytes if the build must do without the cache. It may set the last error. */
struct clt_contents clt_cache_key(struct clt_device_list list, const char *source,
                                  const char *options);

#endif
