/* Reads and replaces whole files. */
#include "wrappers/objects/programs/file_io.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/clock.h"

FILE *clt_contents_open(struct clt_contents *bytes)
{
    *bytes = (struct clt_contents){0};
    return open_memstream(&bytes->data, &bytes->size);
}

bool clt_contents_close(FILE *stream, struct clt_contents *bytes)
{
    bool is_whole = !ferror(stream);
    if (fclose(stream) == 0 && is_whole && bytes->data)
        return true;
    free(bytes->data);
    *bytes = (struct clt_contents){0};
    return false;
}

/* Returns an errno value. A pipe or a device tells no size beforehand. */
static int copy_stream(FILE *from, FILE *to)
{
    struct stat status;
    if (fstat(fileno(from), &status) == 0 && (size_t)status.st_size > CLT_PROGRAM_FILE_MAX)
        return EFBIG;
    char block[4096];
    for (size_t total = 0; !feof(from) && !ferror(from);) {
        size_t size = fread(block, 1, sizeof block, from);
        if ((total += size) > CLT_PROGRAM_FILE_MAX)
            return EFBIG;
        if (fwrite(block, 1, size, to) != size)
            return ENOMEM;
    }
    return ferror(from) ? errno : 0;
}

static int read_whole(const char *path, struct clt_contents *contents)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return errno;
    FILE *memory = clt_contents_open(contents);
    int error = memory ? copy_stream(file, memory) : ENOMEM;
    if (memory && !clt_contents_close(memory, contents))
        error = ENOMEM;
    fclose(file);
    return error;
}

cl_int clt_file_read(const char *path, struct clt_contents *contents, struct clt_api_call call)
{
    *contents = (struct clt_contents){0};
    if (!path)
        return clt_fail_in(CL_INVALID_VALUE, call, "the path is NULL");
    int error = read_whole(path, contents);
    if (error == EFBIG)
        return clt_fail_in(CL_INVALID_VALUE, call, "'%s' is larger than the limit of %zu MiB", path,
                           CLT_PROGRAM_FILE_MAX >> 20);
    if (error)
        return clt_fail_in(error == ENOMEM ? CL_OUT_OF_HOST_MEMORY : CL_INVALID_VALUE, call,
                           "cannot read '%s': %s", path, strerror(error));
    return CL_SUCCESS;
}

int clt_file_read_regular(const char *path, struct clt_contents *contents)
{
    *contents = (struct clt_contents){0};
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    return S_ISREG(status.st_mode) ? read_whole(path, contents) : EINVAL;
}

int clt_file_replace(const char *path, const struct clt_contents *contents)
{
    /* A write past this limit would end the process with SIGXFSZ. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && contents->size > limit.rlim_cur)
        return EFBIG;
    /* Containers that share a folder have the same thread ids. */
    char *draft;
    if (asprintf(&draft, "%s.%d.%" PRIx64 ".tmp", path, gettid(), clt_now_nanoseconds()) < 0)
        return ENOMEM;
    FILE *file = fopen(draft, "wbxe");
    int error =
        file && fwrite(contents->data, 1, contents->size, file) == contents->size ? 0 : errno;
    if (file && fclose(file) != 0 && !error)
        error = errno;
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (file && error)
        unlink(draft);
    free(draft);
    return error;
}
