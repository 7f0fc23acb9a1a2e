/* The program cache, which keeps the results of builds from source in a folder. */
#ifndef CLTRACK_OBJECTS_CACHE_H
#define CLTRACK_OBJECTS_CACHE_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

typedef struct clt_cache_options {
    size_t size;
    /* By default cltrack/programs in $XDG_CACHE_HOME, or else in ~/.cache. It is made if need be.
     */
    const char *folder;
    /* For all entries together; by default 256 MiB. The least recently used go first. */
    size_t max_bytes;
} clt_cache_options;

/*
 * From now on clt_program_build, _build_files and their _async forms use a cache in this context.
 * An entry is for one source, its headers, the options, the devices and the driver. A build whose
 * headers cannot be known for certain does without, as it does if the folder is unusable.
 *
 * A program from the cache is one from a binary: it has no CL_PROGRAM_SOURCE, and its log has no
 * warnings. Processes and threads may share a folder, but whoever can write there chooses the code
 * that runs. A context keeps its cache: a second call with other options fails.
 */
CLT_API cl_int clt_context_cache_programs(clt_context context, const clt_cache_options *options);

/* What became of the successful builds since then. */
typedef struct clt_cache_counts {
    size_t loaded;   /* came from the cache */
    size_t stored;   /* were compiled, and went into it */
    size_t uncached; /* were compiled, and could not */
} clt_cache_counts;

CLT_API cl_int clt_context_cache_counts(clt_context context, clt_cache_counts *counts);

CLT_END_DECLS

#endif
