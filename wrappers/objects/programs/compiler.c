/* Compiles and links programs, and puts the log of a failed build in its error. */
#include "wrappers/objects/programs/compiler.h"

#include <cltrack/registry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wrappers/objects/context.h"
#include "wrappers/objects/device.h"
#include "wrappers/objects/programs/background.h"
#include "wrappers/objects/support/query.h"

static void append_log(FILE *text, clt_program program, clt_device device)
{
    const struct clt_device_facts *facts =
        device.id ? clt_device_facts_at(device.generation) : NULL;
    if (!facts)
        return;
    clt_subject subject = clt_program_on(program, device);
    char *log = clt_ask_array(&subject, CL_PROGRAM_BUILD_LOG, 1, NULL);
    size_t length = log ? strlen(log) : 0;
    while (length && log[length - 1] == '\n')
        log[--length] = '\0';
    if (length)
        fprintf(text, "\nlog for %s:\n%s", facts->caps.name, log);
    free(log);
}

/* Text to free(), or NULL. Whatever fails here is less important than the build's own failure. */
static char *gather_logs(clt_program program)
{
    char *logs = NULL;
    size_t length;
    FILE *text = open_memstream(&logs, &length);
    if (!text)
        return NULL;
    size_t count;
    cl_device_id *handles = clt_info_array(program, CL_PROGRAM_DEVICES, cl_device_id, &count);
    /* A sub-device may have been released during a build in the background. */
    clt_disable_begin();
    for (size_t i = 0; i < count; i++)
        append_log(text, program, clt_device_wrap(handles[i]));
    clt_disable_end();
    free(handles);
    fclose(text);
    return logs;
}

/* Passes on what the driver returned, as a failure with the logs if it is one. */
static cl_int check_built(clt_object program, cl_int status, enum clt_function function,
                          const char *options)
{
    if (status == CL_SUCCESS)
        return status;
    char *logs = program.id ? gather_logs(CLT_AS(clt_program, program)) : NULL;
    bool has_options = options && *options;
    status = clt_fail_quietly(status, function, "the program was not built%s%s%s",
                              has_options ? " with the options " : "", has_options ? options : "",
                              logs ? logs : "");
    free(logs);
    return status;
}

/*
 * The user's options, after the one that makes the driver describe kernel parameters. That is a
 * compiler's option, which a linker may refuse. Text to free(), or NULL on failure.
 */
static char *compiler_options(clt_object program, const char *options, enum clt_function function)
{
    const struct clt_context_facts *facts = clt_context_facts_at(program.generation, function);
    if (!facts)
        return NULL;
    const char *added = clt_cl_version_at_least(facts->promised, 1, 2) ? "-cl-kernel-arg-info" : "";
    options = options ? options : "";
    char *all;
    if (asprintf(&all, "%s%s%s", added, *added && *options ? " " : "", options) >= 0)
        return all;
    clt_fail_for_memory(function);
    return NULL;
}

/* `function` is clBuildProgram or clCompileProgram. */
static cl_int run_compiler(clt_object program, const char *options, enum clt_function function)
{
    char *all = compiler_options(program, options, function);
    if (!all)
        return clt_failure_code();
    cl_int status = function == CLT_FN_clBuildProgram
                        ? clBuildProgram(program.id, 0, NULL, all, NULL, NULL)
                        : clCompileProgram(program.id, 0, NULL, all, 0, NULL, NULL, NULL, NULL);
    free(all);
    return check_built(program, status, function, options);
}

static clt_program keep_if_built(clt_object program, const char *options,
                                 enum clt_function function)
{
    if (program.id)
        program = clt_keep_if(program, run_compiler(program, options, function));
    return CLT_AS(clt_program, program);
}

cl_int clt_compiler_build(clt_object program, const char *options)
{
    return run_compiler(program, options, CLT_FN_clBuildProgram);
}

clt_program clt_program_finish(clt_object program, const char *options)
{
    return keep_if_built(program, options, CLT_FN_clBuildProgram);
}

cl_int clt_source_check(clt_context context, const char *source)
{
    const enum clt_function function = CLT_FN_clCreateProgramWithSource;
    CLT_TRY(CLT_USE(context, function));
    return source ? CL_SUCCESS : clt_fail(CL_INVALID_VALUE, function, "the source is NULL");
}

clt_object clt_program_from_source(clt_context context, const char *source)
{
    cl_int status;
    cl_program handle = clCreateProgramWithSource(context.id, 1, &source, NULL, &status);
    return clt_own(CLT_PROGRAM, handle, status, CLT_FN_clCreateProgramWithSource);
}

static cl_int need_linker(clt_context context, enum clt_function function)
{
    CLT_TRY(CLT_USE(context, function));
    return clt_context_need(context.generation, (clt_cl_version){1, 2}, function);
}

clt_program clt_program_compile(clt_context context, const char *source, const char *options)
{
    if (need_linker(context, CLT_FN_clCompileProgram) != CL_SUCCESS ||
        clt_source_check(context, source) != CL_SUCCESS)
        return CLT_FAILED(clt_program);
    return keep_if_built(clt_program_from_source(context, source), options,
                         CLT_FN_clCompileProgram);
}

/* An array to free(), or NULL on failure. */
static cl_program *ids_to_link(clt_context context, const clt_program *programs, size_t count)
{
    const enum clt_function function = CLT_FN_clLinkProgram;
    if (need_linker(context, function) != CL_SUCCESS)
        return NULL;
    if (!programs || !count) {
        clt_fail(CL_INVALID_VALUE, function, "there is no program to link");
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (clt_program_use(programs[i], function) != CL_SUCCESS)
            return NULL;
    }
    cl_program *handles = clt_array_new(count, sizeof *handles, function);
    for (size_t i = 0; handles && i < count; i++)
        handles[i] = programs[i].id;
    return handles;
}

clt_program clt_program_link(clt_context context, const clt_program *programs, size_t count,
                             const char *options)
{
    cl_program *handles = ids_to_link(context, programs, count);
    if (!handles)
        return CLT_FAILED(clt_program);
    cl_int status;
    cl_program handle =
        clLinkProgram(context.id, 0, NULL, options, (cl_uint)count, handles, NULL, NULL, &status);
    free(handles);
    /* A failed link may still give a program, which has the log. */
    clt_object program =
        clt_own(CLT_PROGRAM, handle, handle ? CL_SUCCESS : status, CLT_FN_clLinkProgram);
    status = check_built(program, status, CLT_FN_clLinkProgram, options);
    return CLT_AS(clt_program, clt_keep_if(program, status));
}

typedef cl_program(CL_API_CALL *il_function)(cl_context, const void *, size_t, cl_int *);

static il_function find_il_extension(const struct clt_context_facts *facts)
{
    const char *name = "clCreateProgramWithILKHR";
    if (clt_cl_version_at_least(facts->promised, 1, 2))
        return (il_function)clGetExtensionFunctionAddressForPlatform(facts->platform.id, name);
    return (il_function)clGetExtensionFunctionAddress(name);
}

clt_program clt_program_build_il(clt_context context, const void *il, size_t size,
                                 const char *options)
{
    const struct clt_context_facts *facts = clt_context_open(context, CLT_FN_clCreateProgramWithIL);
    if (!facts)
        return CLT_FAILED(clt_program);
    bool is_core = clt_cl_version_at_least(facts->promised, 2, 1);
    enum clt_function function =
        is_core ? CLT_FN_clCreateProgramWithIL : CLT_FN_clCreateProgramWithILKHR;
    il_function create = NULL;
    if (facts->il)
        create = is_core ? clCreateProgramWithIL : find_il_extension(facts);
    if (!create) {
        clt_fail(CL_INVALID_OPERATION, function,
                 "the driver takes no intermediate language: build from source");
        return CLT_FAILED(clt_program);
    }
    cl_int status;
    cl_program handle = create(context.id, il, size, &status);
    return clt_program_finish(clt_own(CLT_PROGRAM, handle, status, function), options);
}

clt_program clt_program_wrap(cl_program id)
{
    return CLT_AS(clt_program, clt_wrap(CLT_PROGRAM, id));
}

char *clt_program_log(clt_program program, clt_device device)
{
    if (clt_program_settle(program, CLT_FN_clGetProgramBuildInfo) != CL_SUCCESS)
        return NULL;
    return clt_info_string(clt_program_on(program, device), CL_PROGRAM_BUILD_LOG);
}
