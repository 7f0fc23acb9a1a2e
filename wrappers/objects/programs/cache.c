/* Turns a context's cache on, and looks programs up in it. */
#include "wrappers/objects/programs/cache.h"

#include <stdlib.h>
#include <string.h>

#include "core/alloc.h"
#include "wrappers/objects/programs/cache_folder.h"
#include "wrappers/objects/programs/cache_key.h"

#define DEFAULT_MAX_BYTES ((size_t)256 << 20)

struct clt_program_cache {
    clt_cache_counts counts; /* atomic */
    size_t max_bytes;
    char folder[]; /* empty if there is no default one */
};

cl_int clt_context_cache_programs(clt_context context, const clt_cache_options *options)
{
    const struct clt_api_call call = {__func__, CLT_FN_clBuildProgram};
    struct clt_context_facts *facts = clt_context_open(context, call.function);
    if (!facts)
        return clt_failure_code();
    CLT_TRY(CLT_VALIDATE_SIZE(options, call.function));
    const clt_cache_options given = options ? *options : (clt_cache_options){0};
    if (given.folder && !*given.folder)
        return clt_fail_in(CL_INVALID_VALUE, call,
                           "the folder's name is empty: pass NULL for the default");
    char *folder = clt_cache_folder_path(given.folder);
    size_t length = folder ? strlen(folder) : 0;
    struct clt_program_cache *cache = clt_alloc(sizeof *cache + length + 1), *earlier = NULL;
    if (cache && folder)
        memcpy(cache->folder, folder, length + 1);
    free(folder);
    if (!cache)
        return clt_fail_for_memory(call.function);
    cache->max_bytes = given.max_bytes ? given.max_bytes : DEFAULT_MAX_BYTES;
    if (clt_cas(facts->cache, &earlier, cache))
        return CL_SUCCESS;
    bool is_same =
        earlier->max_bytes == cache->max_bytes && strcmp(earlier->folder, cache->folder) == 0;
    clt_free(cache);
    if (is_same)
        return CL_SUCCESS;
    return clt_fail_in(CL_INVALID_OPERATION, call,
                       "the context already has a cache of %zu bytes in '%s'", earlier->max_bytes,
                       earlier->folder);
}

cl_int clt_context_cache_counts(clt_context context, clt_cache_counts *counts)
{
    const struct clt_api_call call = {__func__, CLT_FN_clGetContextInfo};
    if (!counts)
        return clt_fail_in(CL_INVALID_VALUE, call, "`counts` is NULL");
    *counts = (clt_cache_counts){0};
    const struct clt_context_facts *facts = clt_context_open(context, call.function);
    if (!facts)
        return clt_failure_code();
    const struct clt_program_cache *cache = clt_load_acquire(facts->cache);
    if (cache)
        *counts = (clt_cache_counts){clt_load(cache->counts.loaded), clt_load(cache->counts.stored),
                                     clt_load(cache->counts.uncached)};
    return CL_SUCCESS;
}

/* The last error, or NULL if there is none. */
static struct clt_failure *set_error_aside(void)
{
    return clt_last_error()->code == CL_SUCCESS ? NULL : clt_failure_save();
}

static void put_error_back(struct clt_failure *failure)
{
    clt_clear_last_error();
    clt_failure_restore(failure);
}

static struct clt_device_list devices_of(const struct clt_cache_request *request)
{
    return (struct clt_device_list){request->facts->devices, request->facts->device_count};
}

static struct clt_contents key_of(const struct clt_cache_request *request)
{
    return clt_cache_key(devices_of(request), request->source, request->options);
}

static bool has_key(const struct clt_cache_request *request, struct clt_field key)
{
    return key.size == request->key.size && memcmp(key.data, request->key.data, key.size) == 0;
}

static clt_program load(const struct clt_cache_request *request)
{
    struct clt_contents file;
    struct clt_saved saved;
    clt_program program = {0};
    if (clt_cache_folder_read(request->cache->folder, &request->key, &file) &&
        clt_saved_parse(&file, &saved) == CLT_SAVED_WHOLE && has_key(request, saved.key))
        program = clt_program_unpack(request->facts->context, devices_of(request), &saved,
                                     request->options);
    free(file.data);
    return program;
}

clt_program clt_cache_load(struct clt_cache_request *request)
{
    request->cache = clt_load_acquire(request->facts->cache);
    if (!request->cache || !*request->cache->folder)
        return (clt_program){0};
    struct clt_failure *earlier = set_error_aside();
    request->key = key_of(request);
    clt_program program = request->key.data ? load(request) : (clt_program){0};
    put_error_back(earlier);
    if (!program.id)
        return (clt_program){0};
    clt_add(request->cache->counts.loaded, 1);
    free(request->key.data);
    return program;
}

static bool store(const struct clt_cache_request *request, clt_program program)
{
    const struct clt_program_cache *cache = request->cache;
    /* If a header changed during the build, the program may be of either text. */
    struct clt_contents again = key_of(request), file = {0};
    struct clt_field key = {again.data, again.size};
    /* Binaries can take longer than the build, so ask only for those that there may be room for. */
    bool is_stored = again.data && has_key(request, key) && key.size < cache->max_bytes &&
                     clt_cache_folder_prepare(cache->folder) &&
                     clt_program_pack(program, devices_of(request), key, &file) == CL_SUCCESS &&
                     file.data &&
                     clt_cache_folder_write(cache->folder, &again, &file, cache->max_bytes);
    free(file.data);
    free(again.data);
    return is_stored;
}

void clt_cache_end(struct clt_cache_request *request, clt_program program)
{
    if (request->cache && program.id) {
        struct clt_failure *earlier = set_error_aside();
        clt_cache_counts *counts = &request->cache->counts;
        if (request->key.data && store(request, program))
            clt_add(counts->stored, 1);
        else
            clt_add(counts->uncached, 1);
        put_error_back(earlier);
    }
    free(request->key.data);
}
