/*
 * Tells standard error from a file that has merely taken its number.
 *
 * The library keeps no copy of the descriptor, since a program that closes a pipe expects the other
 * end to see that. It remembers which file it was, and looks for that when it has something to say.
 */
#include "core/standard_error.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

#include "core/atomic.h"
#include "core/stack/elf_image.h"

/* Of a process's descriptors, this many are searched for a file. */
#define SEARCHED 256
#define LAST_RESORT P_tmpdir "/cltrack.%d.log"
/* It must not wait for a pipe's reader, who may be gone. */
#define WRITE_FLAGS (O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)

/* Descriptor 2 when this code was loaded. */
static struct {
    bool is_open;
    bool is_certain; /* no code of the program can have changed it by then */
    struct stat file;
    char path[PATH_MAX];
    pid_t parent;
} first;

static bool is_same(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

/* Only what is loaded with the program is in its scope while constructors run. */
static bool is_loaded_at_start(void)
{
    const char *file = clt_embedding_file();
    if (file)
        return !*file;
    void *scope = dlopen(NULL, RTLD_LAZY);
    bool is_in_scope = scope && dlsym(scope, "clt_version");
    dlerror();
    return is_in_scope;
}

__attribute__((constructor(101))) static void remember_first(void)
{
    int saved_errno = errno;
    first.is_open = fstat(STDERR_FILENO, &first.file) == 0;
    first.is_certain = is_loaded_at_start();
    first.parent = getppid();
    /* A descriptor that closes on exec was not inherited. */
    if (!first.is_certain && fcntl(STDERR_FILENO, F_GETFD) != 0)
        first.is_open = false;
    if (readlink("/proc/self/fd/2", first.path, sizeof first.path - 1) < 0)
        first.path[0] = '\0';
    errno = saved_errno;
}

static bool is_writable(int descriptor)
{
    int flags = fcntl(descriptor, F_GETFL);
    return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
}

/* Another descriptor of this process that writes to `file`, or -1. */
static int find_own(const struct stat *file)
{
    for (int descriptor = 0; descriptor < SEARCHED; descriptor++) {
        struct stat other;
        if (descriptor != STDERR_FILENO && fstat(descriptor, &other) == 0 &&
            is_same(file, &other) && is_writable(descriptor))
            return descriptor;
    }
    return -1;
}

/* Whether the parent has `file` open for `access`, which is S_IRUSR, S_IWUSR or either. */
static bool find_in_parent(const struct stat *file, mode_t access, char path[static 64])
{
    for (int descriptor = 0; descriptor < SEARCHED; descriptor++) {
        struct stat other;
        snprintf(path, 64, "/proc/%d/fd/%d", first.parent, descriptor);
        if (stat(path, &other) == 0 && is_same(file, &other) && lstat(path, &other) == 0 &&
            (other.st_mode & access))
            return true;
    }
    return false;
}

/*
 * Loaded late, the library cannot tell `program 2>file` from a file that the program opened before.
 * It takes the file for data once that holds bytes which did not come through the stream stderr.
 */
static bool holds_data(const struct stat *file)
{
    static bool is_cleared;
    if (first.is_certain || !S_ISREG(file->st_mode) || clt_load(is_cleared))
        return false;
    clt_store(is_cleared,
              file->st_size == 0 || fwide(stderr, 0) || (fcntl(STDERR_FILENO, F_GETFL) & O_APPEND));
    return !clt_load(is_cleared);
}

static bool is_standard_error(void)
{
    struct stat now, nothing;
    if (fstat(STDERR_FILENO, &now) != 0 || !is_writable(STDERR_FILENO))
        return false;
    if (first.is_open && is_same(&now, &first.file) && !holds_data(&now))
        return true;
    /* Put there on purpose: dup2 leaves a second descriptor, which merely opening does not. */
    char path[64];
    return (stat("/dev/null", &nothing) == 0 && is_same(&now, &nothing)) || find_own(&now) >= 0 ||
           (!first.is_certain && find_in_parent(&now, S_IRUSR | S_IWUSR, path));
}

/* Takes the result of open. Returns -1 unless that is `file`, and makes its writes wait. */
static int checked(int descriptor, const struct stat *file)
{
    struct stat opened;
    if (descriptor < 0)
        return -1;
    bool is_right =
        fstat(descriptor, &opened) == 0 &&
        (file ? is_same(&opened, file)
              : S_ISREG(opened.st_mode) && opened.st_uid == geteuid() && opened.st_nlink == 1);
    if (is_right && fcntl(descriptor, F_SETFL, O_APPEND) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

static struct clt_standard_error find_first(void)
{
    int descriptor = find_own(&first.file);
    if (descriptor >= 0)
        return (struct clt_standard_error){descriptor, CLT_ERRORS_BORROWED};
    char path[64];
    if (first.path[0] == '/' && !holds_data(&first.file))
        descriptor = checked(open(first.path, WRITE_FLAGS), &first.file);
    /* A pipe that has lost its last writer is no good: its reader has seen the end. */
    if (descriptor < 0 && S_ISFIFO(first.file.st_mode) &&
        find_in_parent(&first.file, S_IWUSR, path))
        descriptor = checked(open(path, WRITE_FLAGS), &first.file);
    return (struct clt_standard_error){descriptor, CLT_ERRORS_REOPENED};
}

struct clt_standard_error clt_standard_error_open(void)
{
    if (is_standard_error())
        return (struct clt_standard_error){STDERR_FILENO, CLT_ERRORS_BORROWED};
    /* Whoever started it without one wants no text. */
    if (first.is_certain && !first.is_open)
        return (struct clt_standard_error){-1, CLT_ERRORS_BORROWED};
    if (first.is_open) {
        struct clt_standard_error found = find_first();
        if (found.descriptor >= 0)
            return found;
    }
    char path[64];
    snprintf(path, sizeof path, LAST_RESORT, getpid());
    int file = open(path, WRITE_FLAGS | O_CREAT | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    return (struct clt_standard_error){checked(file, NULL), CLT_ERRORS_LAST_RESORT};
}

static void tell_terminal(const char *path)
{
    static pid_t teller;
    int terminal = clt_exchange(teller, getpid()) == getpid() ? -1 : open("/dev/tty", WRITE_FLAGS);
    if (terminal < 0)
        return;
    char line[160];
    int length = snprintf(line, sizeof line,
                          "cltrack: the program has closed standard error, so see %s\n", path);
    (void)!write(terminal, line, (size_t)length);
    close(terminal);
}

void clt_standard_error_close(struct clt_standard_error errors)
{
    if (errors.descriptor < 0 || errors.kind == CLT_ERRORS_BORROWED)
        return;
    if (errors.kind == CLT_ERRORS_LAST_RESORT) {
        char path[64];
        snprintf(path, sizeof path, LAST_RESORT, getpid());
        if (lseek(errors.descriptor, 0, SEEK_END) == 0)
            unlink(path);
        else
            tell_terminal(path);
    }
    close(errors.descriptor);
}
