/* Builds from source, through the cache, on this thread or in the background. */
#include <string.h>

#include "core/alloc.h"
#include "wrappers/objects/programs/background.h"
#include "wrappers/objects/programs/cache.h"
#include "wrappers/objects/programs/compiler.h"
#include "wrappers/objects/support/sticky_error.h"

struct build {
    struct clt_cache_request request;
    clt_object program;
    bool is_cached;
};

/* Makes the program, which may be a failed one. Either finish or abandon must follow. */
static void begin(struct build *build, const struct clt_context_facts *facts, const char *source,
                  const char *options)
{
    *build = (struct build){.request = {.facts = facts, .source = source, .options = options}};
    build->program = CLT_OBJECT(clt_cache_load(&build->request));
    build->is_cached = build->program.id;
    if (!build->is_cached)
        build->program = clt_program_from_source(facts->context, source);
}

static cl_int abandon(struct build *build, cl_int status)
{
    if (!build->is_cached)
        clt_cache_end(&build->request, (clt_program){0});
    return status;
}

static cl_int finish(struct build *build)
{
    if (build->is_cached)
        return CL_SUCCESS;
    cl_int status = build->program.id ? clt_compiler_build(build->program, build->request.options)
                                      : clt_failure_code();
    if (status != CL_SUCCESS)
        return abandon(build, status);
    clt_cache_end(&build->request, CLT_AS(clt_program, build->program));
    return CL_SUCCESS;
}

static const struct clt_context_facts *check(clt_context context, const char *source)
{
    if (clt_source_check(context, source) != CL_SUCCESS)
        return NULL;
    return clt_context_facts_at(context.generation, CLT_FN_clCreateProgramWithSource);
}

clt_program clt_program_build(clt_context context, const char *source, const char *options)
{
    const struct clt_context_facts *facts = check(context, source);
    if (!facts)
        return CLT_FAILED(clt_program);
    struct build build;
    begin(&build, facts, source, options);
    return CLT_AS(clt_program, clt_keep_if(build.program, finish(&build)));
}

struct async_build {
    struct clt_background_job job;
    struct build build;
    cl_int status;
    clt_build_callback callback;
    void *user;
    char texts[]; /* copies of the source and the options */
};

static void finish_async(struct clt_background_job *job)
{
    struct async_build *async = (struct async_build *)job;
    async->status = finish(&async->build);
    if (async->status != CL_SUCCESS)
        clt_sticky_error_mark(job->program, 0);
}

static void call_back(struct clt_background_job *job)
{
    struct async_build *async = (struct async_build *)job;
    clt_program program = CLT_AS(clt_program, async->build.program);
    if (async->callback)
        async->callback(program, async->status, async->user);
    clReleaseProgram(program.id);
}

/* The job's reference is a raw one, so that no cascade takes the program from under it. */
static cl_int hold(clt_object program)
{
    if (!program.id)
        return clt_failure_code();
    CLT_TRY(clt_sticky_error_prepare(program, CLT_FN_clBuildProgram));
    return clt_driver(clRetainProgram(program.id), CLT_FN_clRetainProgram);
}

clt_program clt_program_build_async(clt_context context, const char *source, const char *options,
                                    clt_build_callback callback, void *user)
{
    const struct clt_context_facts *facts = check(context, source);
    if (!facts)
        return CLT_FAILED(clt_program);
    options = options ? options : "";
    size_t source_size = strlen(source) + 1, options_size = strlen(options) + 1;
    struct async_build *async = clt_alloc(sizeof *async + source_size + options_size);
    if (!async) {
        clt_fail_for_memory(CLT_FN_clBuildProgram);
        return CLT_FAILED(clt_program);
    }
    begin(&async->build, facts, memcpy(async->texts, source, source_size),
          memcpy(async->texts + source_size, options, options_size));
    clt_object program = async->build.program;
    cl_int status = hold(program);
    if (status != CL_SUCCESS) {
        program = clt_keep_if(program, abandon(&async->build, status));
        clt_free(async);
        return CLT_AS(clt_program, program);
    }
    async->job = (struct clt_background_job){
        .program = program.generation, .build = finish_async, .end = call_back};
    async->callback = callback;
    async->user = user;
    /* A driver of OpenCL 1.0 need not be safe for threads. */
    clt_background_start(&async->job, clt_cl_version_at_least(facts->promised, 1, 1));
    return CLT_AS(clt_program, program);
}
