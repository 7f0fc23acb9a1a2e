/* Programs from source files. */
#include <stdlib.h>
#include <string.h>

#include "wrappers/objects/programs/file_io.h"

/* Makes the compiler's messages name `path`. Nothing in a path can end the directive. */
static void write_line_directive(FILE *source, const char *path)
{
    fputs("#line 1 \"", source);
    for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++) {
        if (*byte < ' ' || strchr("\"\\?", *byte))
            fprintf(source, "\\%03o", *byte);
        else
            fputc(*byte, source);
    }
    fputs("\"\n", source);
}

static cl_int append_source(FILE *source, const char *path, struct clt_api_call call)
{
    struct clt_contents file;
    cl_int status = clt_file_read(path, &file, call);
    if (status != CL_SUCCESS || !file.data) {
        /* It has failed already. */
    } else if (strlen(file.data) != file.size) {
        status = clt_fail_in(CL_INVALID_VALUE, call,
                             "'%s' has a NUL byte, so it is no source in UTF-8: for a binary, use "
                             "clt_program_load",
                             path);
    } else {
        size_t mark = strlen(CLT_BYTE_ORDER_MARK);
        write_line_directive(source, path);
        fputs(file.data + (strncmp(file.data, CLT_BYTE_ORDER_MARK, mark) == 0 ? mark : 0), source);
        fputc('\n', source);
    }
    free(file.data);
    return status;
}

static cl_int join_sources(clt_context context, const char *const *paths, size_t count,
                           struct clt_contents *joined, struct clt_api_call call)
{
    CLT_TRY(CLT_USE(context, call.function));
    if (!paths || !count)
        return clt_fail_in(CL_INVALID_VALUE, call, "there is no file to build");
    FILE *source = clt_contents_open(joined);
    if (!source)
        return clt_fail_for_memory(CLT_FN_clCreateProgramWithSource);
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < count && status == CL_SUCCESS; i++)
        status = append_source(source, paths[i], call);
    if (!clt_contents_close(source, joined) && status == CL_SUCCESS)
        return clt_fail_for_memory(CLT_FN_clCreateProgramWithSource);
    return status;
}

clt_program clt_program_build_files(clt_context context, const char *const *paths, size_t count,
                                    const char *options)
{
    struct clt_contents source = {0};
    const struct clt_api_call call = {__func__, CLT_FN_clCreateProgramWithSource};
    clt_program program = join_sources(context, paths, count, &source, call) == CL_SUCCESS
                              ? clt_program_build(context, source.data, options)
                              : CLT_FAILED(clt_program);
    free(source.data);
    return program;
}

clt_program clt_program_build_files_async(clt_context context, const char *const *paths,
                                          size_t count, const char *options,
                                          clt_build_callback callback, void *user)
{
    struct clt_contents source = {0};
    const struct clt_api_call call = {__func__, CLT_FN_clCreateProgramWithSource};
    clt_program program =
        join_sources(context, paths, count, &source, call) == CL_SUCCESS
            ? clt_program_build_async(context, source.data, options, callback, user)
            : CLT_FAILED(clt_program);
    free(source.data);
    return program;
}
