/* The first error of a build log, a program that is not built, and a kernel that it lacks. */
#include <string.h>

#include "core/alloc.h"
#include "wrappers/intercept/failures/causes.h"

/* Text for clt_free, or NULL. */
static char *read_log(const struct clt_failed_call *failed, const void *program,
                      cl_device_id device)
{
    struct clt_query query =
        CLT_QUERY(failed, clGetProgramBuildInfo, program, CL_PROGRAM_BUILD_LOG);
    size_t size = 0;
    clt_query_on_device(query, device, NULL, 0, &size);
    char *log = size ? clt_alloc(size + 1) : NULL;
    if (log && !clt_query_on_device(query, device, log, size, NULL))
        *log = '\0';
    return log;
}

/* A log has no format. Where no line is marked as an error, it starts with what it has to say. */
static bool add_first_error(struct clt_line *line, const char *log)
{
    const char *error = strcasestr(log, "error:");
    const char *start = error ? error : log + strspn(log, " \t\r\n");
    while (error && start > log && start[-1] != '\n')
        start--;
    if (*start)
        clt_line_add(line, "the build log %s: %.*s", error ? "says" : "begins",
                     (int)strcspn(start, "\r\n"), start);
    return *start;
}

static bool explain_log(const struct clt_failed_call *failed, struct clt_cause *cause,
                        const void *program, cl_device_id device)
{
    char *log = read_log(failed, program, device);
    bool has_text = log && add_first_error(&cause->line, log);
    clt_free(log);
    return has_text;
}

/* False if the build is not to blame. */
static bool explain_build(const struct clt_failed_call *failed, struct clt_cause *cause,
                          const void *program, const cl_device_id *devices, size_t count)
{
    struct clt_query query =
        CLT_QUERY(failed, clGetProgramBuildInfo, program, CL_PROGRAM_BUILD_STATUS);
    bool is_use =
        failed->status == CL_INVALID_PROGRAM_EXECUTABLE || failed->status == CL_INVALID_KERNEL_NAME;
    size_t unbuilt = 0, broken = 0;
    for (size_t i = 0; i < count; i++) {
        cl_build_status status = CL_BUILD_SUCCESS;
        clt_query_on_device(query, devices[i], &status, sizeof status, NULL);
        unbuilt += status == CL_BUILD_NONE;
        broken += status == CL_BUILD_ERROR;
        if (!is_use && status == CL_BUILD_ERROR && explain_log(failed, cause, program, devices[i]))
            return true;
    }
    if (!is_use || unbuilt + broken < count)
        return false;
    clt_line_add(&cause->line, "%s",
                 broken ? "the program's build has failed" : "the program has not been built");
    return true;
}

static void explain_name(const struct clt_failed_call *failed, struct clt_cause *cause,
                         const void *program, cl_device_id device)
{
    const char *name = clt_pointer_named(failed, "kernel_name");
    if (!name)
        return;
    cl_platform_id platform =
        clt_query_handle(CLT_QUERY(failed, clGetDeviceInfo, device, CL_DEVICE_PLATFORM));
    struct clt_query query = CLT_QUERY(failed, clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
    char *names = clt_query_platform_has(failed->slot, platform, CL_MAKE_VERSION(1, 2, 0))
                      ? clt_query_all(query, NULL)
                      : NULL;
    clt_line_add(&cause->line, "the program has no kernel '%s'", name);
    if (names && *names)
        clt_line_add(&cause->line, ", only %s", names);
    clt_free(names);
}

static const void *program_of(const struct clt_failed_call *failed)
{
    switch (failed->status) {
    case CL_LINK_PROGRAM_FAILURE:
        return clt_signatures[clt_function_of(failed->arguments)].result == CLT_RESULT_POINTER
                   ? clt_result_pointer(failed->arguments)
                   : NULL;
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_COMPILE_PROGRAM_FAILURE:
    case CL_INVALID_BUILD_OPTIONS:
    case CL_INVALID_COMPILER_OPTIONS:
    case CL_INVALID_PROGRAM_EXECUTABLE:
    case CL_INVALID_KERNEL_NAME:
        return clt_pointer_named(failed, "program");
    default:
        return NULL;
    }
}

void clt_explain_program(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    const void *program = clt_if_held(program_of(failed), CLT_TYPE_PROGRAM);
    size_t bytes = 0;
    cl_device_id *devices =
        clt_query_all(CLT_QUERY(failed, clGetProgramInfo, program, CL_PROGRAM_DEVICES), &bytes);
    size_t count = bytes / sizeof(cl_device_id);
    if (count && !explain_build(failed, cause, program, devices, count) &&
        failed->status == CL_INVALID_KERNEL_NAME)
        explain_name(failed, cause, program, devices[0]);
    clt_free(devices);
}
