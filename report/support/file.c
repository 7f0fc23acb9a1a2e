/* Whole-file reading, and writing by rename. */
#include "report/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include "report/support/xalloc.h"

#define LINKS_MAX 40

int clt_file_open_regular(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
}

size_t clt_byte_order_mark(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static char *read_stream(FILE *in, size_t limit, size_t *size)
{
    struct stat status;
    size_t expected = fstat(fileno(in), &status) == 0 ? status.st_size : 0;
    char *bytes = NULL;
    *size = 0;
    for (size_t capacity = expected + BUFSIZ; expected <= limit && *size <= limit; capacity *= 2) {
        if (capacity > limit)
            capacity = limit + 1;
        bytes = clt_xcheck(realloc(bytes, capacity + 1));
        *size += fread(bytes + *size, 1, capacity - *size, in);
        bytes[*size] = '\0';
        if (ferror(in))
            break;
        if (feof(in))
            return bytes;
    }
    int cause = ferror(in) ? errno : EFBIG;
    free(bytes);
    errno = cause;
    return NULL;
}

char *clt_file_read(const char *path, size_t limit, size_t *size)
{
    FILE *in = fopen(path, "re");
    if (!in)
        return NULL;
    char *bytes = read_stream(in, limit, size);
    int cause = errno;
    fclose(in);
    errno = cause;
    return bytes;
}

bool clt_stream_write(FILE *out, const void *bytes, size_t size)
{
    struct sigaction ignore = {.sa_handler = SIG_IGN}, on_pipe, on_size;
    sigaction(SIGPIPE, &ignore, &on_pipe);
    sigaction(SIGXFSZ, &ignore, &on_size);
    bool written = fwrite(bytes, 1, size, out) == size && fflush(out) == 0;
    sigaction(SIGPIPE, &on_pipe, NULL);
    sigaction(SIGXFSZ, &on_size, NULL);
    return written;
}

struct destination {
    FILE *out;
    bool has_failed;
    int cause;
};

static void write_piece(void *user, const char *bytes, size_t size)
{
    struct destination *destination = user;
    if (!destination->has_failed && !clt_stream_write(destination->out, bytes, size))
        *destination = (struct destination){.has_failed = true, .cause = errno};
}

bool clt_stream_print(FILE *out, struct clt_content content)
{
    struct destination destination = {.out = out};
    clt_content_in_pieces(content, write_piece, &destination);
    errno = destination.cause;
    return !destination.has_failed;
}

/* Takes the descriptor, which may be a failed call's -1. */
static bool write_and_close(int descriptor, struct clt_content content)
{
    FILE *out = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!out) {
        if (descriptor >= 0)
            close(descriptor);
        return false;
    }
    setvbuf(out, NULL, _IONBF, 0);
    bool written = clt_stream_print(out, content);
    int cause = errno;
    if (fclose(out) != 0)
        return false;
    errno = cause;
    return written;
}

/* Where a path leads, once its last name is no symbolic link. */
struct target {
    char path[PATH_MAX];
    char folder[PATH_MAX];
    int descriptor; /* one of our own that the path names, or -1 */
    bool exists;
    struct stat status;
};

static bool join(char path[PATH_MAX], const char *folder, const char *name)
{
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s%s", *name == '/' ? "" : folder, name) < PATH_MAX;
}

static bool is_descriptor_folder(const char *folder)
{
    char real[PATH_MAX], ours[PATH_MAX];
    return realpath(folder, real) && realpath("/proc/self/fd", ours) && strcmp(real, ours) == 0;
}

static bool find_target(const char *path, struct target *target)
{
    target->descriptor = -1;
    if (!join(target->path, "./", path))
        return false;
    target->exists = stat(path, &target->status) == 0;
    if (!target->exists && errno != ENOENT)
        return false;
    for (int links = 0; links < LINKS_MAX; links++) {
        const char *name = basename(target->path);
        snprintf(target->folder, PATH_MAX, "%.*s", (int)(name - target->path), target->path);
        char link[PATH_MAX] = "";
        if (readlink(target->path, link, sizeof link - 1) < 0)
            return true;
        if (is_descriptor_folder(target->folder)) {
            target->descriptor = (int)strtol(name, NULL, 10);
            return true;
        }
        if (!join(target->path, target->folder, link))
            return false;
    }
    errno = ELOOP;
    return false;
}

static bool is_written_in_place(const struct target *target)
{
    return target->exists && !S_ISREG(target->status.st_mode);
}

static int open_temporary(const struct target *target, char path[PATH_MAX])
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char name[64];
    snprintf(name, sizeof name, ".cltrack-%d-%ld.tmp", (int)getpid(), now.tv_nsec);
    if (!join(path, target->folder, name))
        return -1;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && target->exists)
        fchmod(descriptor, target->status.st_mode & ACCESSPERMS);
    return descriptor;
}

static bool write_in_place(const char *path, struct clt_content content)
{
    return write_and_close(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC | O_NOCTTY), content);
}

bool clt_file_print(const char *path, struct clt_content content)
{
    struct target target;
    if (!find_target(path, &target))
        return false;
    /* Opening it again would start at offset 0, over what the program wrote there. */
    if (target.descriptor >= 0)
        return write_and_close(fcntl(target.descriptor, F_DUPFD_CLOEXEC, 0), content);
    if (is_written_in_place(&target))
        return write_in_place(path, content);
    if (target.exists && access(path, W_OK) != 0)
        return false;

    char temporary[PATH_MAX];
    int descriptor = open_temporary(&target, temporary);
    if (descriptor < 0)
        return false;
    if (write_and_close(descriptor, content) && rename(temporary, target.path) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    /* A file that is a mount point, as in a container, cannot be renamed over. */
    return cause == EBUSY && write_in_place(path, content);
}

static void print_bytes(const void *subject, FILE *out)
{
    const struct iovec *bytes = subject;
    fwrite(bytes->iov_base, 1, bytes->iov_len, out);
}

bool clt_file_write(const char *path, const void *bytes, size_t size)
{
    struct iovec subject = {(void *)bytes, size};
    return clt_file_print(path, (struct clt_content){print_bytes, &subject});
}

static bool is_same(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

bool clt_file_would_replace(const char *path, const char *other)
{
    struct target one, two;
    if (!find_target(path, &one) || one.descriptor >= 0 || is_written_in_place(&one) ||
        !find_target(other, &two) || one.exists != two.exists)
        return false;
    if (one.exists)
        return is_same(&one.status, &two.status);
    return strcmp(basename(one.path), basename(two.path)) == 0 &&
           stat(one.folder, &one.status) == 0 && stat(two.folder, &two.status) == 0 &&
           is_same(&one.status, &two.status);
}

bool clt_file_can_write(const char *path)
{
    struct target target;
    if (!find_target(path, &target))
        return false;
    if (target.descriptor >= 0) {
        errno = EBADF;
        return (fcntl(target.descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
    }
    if (target.exists && S_ISDIR(target.status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (target.exists && access(path, W_OK) != 0)
        return false;
    if (is_written_in_place(&target))
        return true;
    /* Only trying tells: access() lets root write to /proc. */
    char temporary[PATH_MAX];
    int descriptor = open_temporary(&target, temporary);
    if (descriptor < 0)
        return false;
    close(descriptor);
    unlink(temporary);
    return true;
}
