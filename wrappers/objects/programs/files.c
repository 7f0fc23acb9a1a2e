/* Programs from files, and binaries to files. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "wrappers/objects/support/object.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct contents {
    char *bytes; /* terminated, to free() */
    size_t size;
};

/* Returns an errno value. A pipe or a device tells no size beforehand. */
static int copy_stream(FILE *from, FILE *to)
{
    struct stat status;
    if (fstat(fileno(from), &status) == 0 && (size_t)status.st_size > CLT_PROGRAM_FILE_MAX)
        return EFBIG;
    char block[4096];
    for (size_t total = 0, size; (size = fread(block, 1, sizeof block, from));) {
        if ((total += size) > CLT_PROGRAM_FILE_MAX)
            return EFBIG;
        if (fwrite(block, 1, size, to) != size)
            return ENOMEM;
    }
    return ferror(from) ? errno : 0;
}

static cl_int read_file(const char *path, struct contents *contents, struct clt_api_call call)
{
    *contents = (struct contents){0};
    if (!path)
        return clt_fail_in(CL_INVALID_VALUE, call, "the path is NULL");
    FILE *file = fopen(path, "rbe");
    FILE *memory = file ? open_memstream(&contents->bytes, &contents->size) : NULL;
    int error = memory ? copy_stream(file, memory) : errno;
    if (memory && (fclose(memory) != 0 || !contents->bytes))
        error = ENOMEM;
    if (file)
        fclose(file);
    if (error == EFBIG)
        return clt_fail_in(CL_INVALID_VALUE, call, "'%s' is larger than the limit of %zu MiB", path,
                           CLT_PROGRAM_FILE_MAX >> 20);
    if (!memory || error)
        return clt_fail_in(error == ENOMEM ? CL_OUT_OF_HOST_MEMORY : CL_INVALID_VALUE, call,
                           "cannot read '%s': %s", path, strerror(error));
    return CL_SUCCESS;
}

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
    struct contents file;
    cl_int status = read_file(path, &file, call);
    if (status != CL_SUCCESS || !file.bytes) {
        /* It has failed already. */
    } else if (strlen(file.bytes) != file.size) {
        status = clt_fail_in(CL_INVALID_VALUE, call,
                             "'%s' has a NUL byte, so it is no source in UTF-8: for a binary, use "
                             "clt_program_load",
                             path);
    } else {
        size_t mark = strlen(BYTE_ORDER_MARK);
        write_line_directive(source, path);
        fputs(file.bytes + (strncmp(file.bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0), source);
        fputc('\n', source);
    }
    free(file.bytes);
    return status;
}

static cl_int join_sources(const char *const *paths, size_t count, struct contents *joined,
                           struct clt_api_call call)
{
    if (!paths || !count)
        return clt_fail_in(CL_INVALID_VALUE, call, "there is no file to build");
    FILE *source = open_memstream(&joined->bytes, &joined->size);
    if (!source)
        return clt_fail_for_memory(CLT_FN_clCreateProgramWithSource);
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < count && status == CL_SUCCESS; i++)
        status = append_source(source, paths[i], call);
    bool is_whole = !ferror(source);
    if ((fclose(source) != 0 || !is_whole) && status == CL_SUCCESS)
        return clt_fail_for_memory(CLT_FN_clCreateProgramWithSource);
    return status;
}

clt_program clt_program_build_files(clt_context context, const char *const *paths, size_t count,
                                    const char *options)
{
    struct contents source = {0};
    const struct clt_api_call call = {__func__, CLT_FN_clCreateProgramWithSource};
    bool is_read = CLT_USE(context, call.function) == CL_SUCCESS &&
                   join_sources(paths, count, &source, call) == CL_SUCCESS;
    clt_program program =
        is_read ? clt_program_build(context, source.bytes, options) : CLT_FAILED(clt_program);
    free(source.bytes);
    return program;
}

clt_program clt_program_load(clt_context context, clt_device device, const char *path,
                             const char *options)
{
    struct contents file = {0};
    const struct clt_api_call call = {__func__, CLT_FN_clCreateProgramWithBinary};
    bool is_read =
        CLT_USE(context, call.function) == CL_SUCCESS && read_file(path, &file, call) == CL_SUCCESS;
    clt_binary binary = {device, (const unsigned char *)file.bytes, file.size};
    clt_program program = is_read ? clt_program_build_binaries(context, &binary, 1, options)
                                  : CLT_FAILED(clt_program);
    free(file.bytes);
    return program;
}

/* Returns an errno value. */
static int replace_file(const char *path, const clt_binary *binary)
{
    char *draft;
    if (asprintf(&draft, "%s.%d.tmp", path, gettid()) < 0)
        return ENOMEM;
    FILE *file = fopen(draft, "wbxe");
    int error = file && fwrite(binary->bytes, 1, binary->size, file) == binary->size ? 0 : errno;
    if (file && fclose(file) != 0 && !error)
        error = errno;
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (file && error)
        unlink(draft);
    free(draft);
    return error;
}

static cl_int save(const clt_binary *binaries, size_t count, clt_device device, const char *path)
{
    const struct clt_api_call call = {"clt_program_save", CLT_FN_clGetProgramInfo};
    if (!path)
        return clt_fail_in(CL_INVALID_VALUE, call, "the path is NULL");
    /* PoCL lists the root device for a program that was built for a sub-device. */
    clt_object_id root = clt_ancestor_at(device.generation, CLT_DEVICE);
    const clt_binary *found = NULL;
    for (size_t i = 0; i < count; i++) {
        clt_object_id owner = binaries[i].device.generation;
        if (binaries[i].size && (owner == device.generation || (owner == root && !found)))
            found = &binaries[i];
    }
    if (!found)
        return clt_fail_in(CL_INVALID_DEVICE, call, "the program has no binary for that device");
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return clt_fail_in(CL_INVALID_VALUE, call, "cannot write '%s': it is no regular file",
                           path);
    int error = replace_file(path, found);
    if (error)
        return clt_fail_in(CL_INVALID_VALUE, call, "cannot write '%s': %s", path, strerror(error));
    return CL_SUCCESS;
}

cl_int clt_program_save(clt_program program, clt_device device, const char *path)
{
    size_t count;
    clt_binary *binaries = clt_program_binaries(program, &count);
    if (!binaries)
        return clt_failure_code();
    cl_int status = CLT_USE(device, CLT_FN_clGetProgramInfo);
    status = status ? status : save(binaries, count, device, path);
    free(binaries);
    return status;
}
