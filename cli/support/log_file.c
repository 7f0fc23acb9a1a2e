/* Opens the file of the text report, which several processes may add to. */
#include "cli/support/log_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "core/clock.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

/* When a file was last written, on the clock of clt_now. */
static double written_at(const struct stat *file)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    double age = (double)(now.tv_sec - file->st_mtim.tv_sec) +
                 (double)(now.tv_nsec - file->st_mtim.tv_nsec) / 1e9;
    return clt_now() - age;
}

/* Opened anew, a stream that the program shares would have two offsets, and lose lines. */
static FILE *standard_stream_of(const struct stat *file)
{
    FILE *const streams[] = {stderr, stdout};
    for (size_t index = 0; index < 2; index++) {
        struct stat stream;
        if (fstat(fileno(streams[index]), &stream) == 0 && stream.st_dev == file->st_dev &&
            stream.st_ino == file->st_ino)
            return streams[index];
    }
    return NULL;
}

FILE *clt_log_open(const char *path, double stale_before)
{
    if (!path)
        return stderr;
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY;
    struct stat file;
    if (stat(path, &file) == 0) {
        FILE *stream = standard_stream_of(&file);
        if (stream)
            return stream;
        if (written_at(&file) < stale_before)
            flags |= O_TRUNC;
    }
    int descriptor = open(path, flags, 0666);
    if (descriptor >= 0)
        return clt_xcheck(fdopen(descriptor, "a"));
    clt_print_error("log-path: cannot write '%s': %s; the report goes to standard error", path,
                    strerror(errno));
    return stderr;
}

void clt_log_close(FILE *log)
{
    if (log == stderr || log == stdout)
        fflush(log);
    else
        fclose(log);
}
