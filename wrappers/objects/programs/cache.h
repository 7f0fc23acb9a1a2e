/* A context's program cache. Whatever goes wrong in it, these leave the last error alone. */
#ifndef CLT_OBJECTS_PROGRAMS_CACHE_H
#define CLT_OBJECTS_PROGRAMS_CACHE_H

#include "wrappers/objects/context.h"
#include "wrappers/objects/programs/file_io.h"

/* One build's dealings with the cache. The caller sets the first three fields. */
struct clt_cache_request {
    const struct clt_context_facts *facts;
    const char *source;
    const char *options;
    struct clt_program_cache *cache; /* NULL if the context has none */
    struct clt_contents key;
};

/* The built program. If it is empty, build from source, and then call clt_cache_end. */
clt_program clt_cache_load(struct clt_cache_request *request);

/* Stores the program, unless it is empty because the build failed. */
void clt_cache_end(struct clt_cache_request *request, clt_program program);

#endif
