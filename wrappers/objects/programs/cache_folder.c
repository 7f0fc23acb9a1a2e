/* Names, reads, writes and evicts the files of a cache. */
#include "wrappers/objects/programs/cache_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/fnv.h"

#define HASH_DIGITS 16
#define SUFFIX ".cltrack-program"

/* Text to free(), or NULL. */
static char *join(const char *folder, const char *name)
{
    char *path;
    return asprintf(&path, "%s/%s", folder, name) < 0 ? NULL : path;
}

static const char *absolute_variable(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value == '/' ? value : NULL;
}

char *clt_cache_folder_path(const char *given)
{
    if (!given) {
        const char *caches = absolute_variable("XDG_CACHE_HOME");
        const char *home = absolute_variable("HOME");
        if (caches)
            return join(caches, "cltrack/programs");
        return home ? join(home, ".cache/cltrack/programs") : NULL;
    }
    if (*given == '/')
        return strdup(given);
    char *here = getcwd(NULL, 0);
    char *path = here ? join(here, given) : NULL;
    free(here);
    return path;
}

bool clt_cache_folder_prepare(const char *folder)
{
    char *path = join(folder, "");
    /* Entries hold source and code, so they are for their owner alone. */
    for (char *slash = path; slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    bool is_usable = path && faccessat(AT_FDCWD, path, R_OK | W_OK | X_OK, AT_EACCESS) == 0;
    free(path);
    return is_usable;
}

static char *entry_path(const char *folder, const struct clt_contents *key)
{
    char name[HASH_DIGITS + sizeof SUFFIX];
    snprintf(name, sizeof name, "%0*" PRIx64 SUFFIX, HASH_DIGITS,
             clt_fnv(CLT_FNV_START, key->data, key->size));
    return join(folder, name);
}

/*
 * The kernel's own stamps are too coarse to order uses that follow each other closely, but only a
 * file's owner may set another.
 */
static void mark_as_used(const char *path)
{
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME, &times[1]);
    if (utimensat(AT_FDCWD, path, times, 0) != 0)
        utimensat(AT_FDCWD, path, NULL, 0);
}

bool clt_cache_folder_read(const char *folder, const struct clt_contents *key,
                           struct clt_contents *file)
{
    *file = (struct clt_contents){0};
    char *path = entry_path(folder, key);
    bool is_read = path && clt_file_read_regular(path, file) == 0;
    if (is_read)
        mark_as_used(path);
    free(path);
    return is_read;
}

/* Drafts count too, so that those of a process that was killed go in their turn. */
static int is_ours(const struct dirent *file)
{
    return strspn(file->d_name, "0123456789abcdef") == HASH_DIGITS &&
           strncmp(file->d_name + HASH_DIGITS, SUFFIX, strlen(SUFFIX)) == 0;
}

struct entry {
    const char *name;
    size_t size;
    struct timespec used;
};

static int latest_first(const void *a, const void *b)
{
    const struct timespec *left = &((const struct entry *)a)->used;
    const struct timespec *right = &((const struct entry *)b)->used;
    if (left->tv_sec != right->tv_sec)
        return left->tv_sec < right->tv_sec ? 1 : -1;
    return (left->tv_nsec < right->tv_nsec) - (left->tv_nsec > right->tv_nsec);
}

static void evict_among(int folder, struct dirent *const *files, size_t count, size_t max_bytes)
{
    struct entry *entries = calloc(count, sizeof *entries);
    if (!entries)
        return;
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        if (fstatat(folder, files[i]->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            entries[known++] =
                (struct entry){files[i]->d_name, (size_t)status.st_size, status.st_mtim};
    }
    qsort(entries, known, sizeof *entries, latest_first);
    for (size_t i = 0, total = 0; i < known; i++) {
        if ((total += entries[i].size) > max_bytes)
            unlinkat(folder, entries[i].name, 0);
    }
    free(entries);
}

static void evict(const char *path, size_t max_bytes)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    struct dirent **files = NULL;
    int count = scandirat(folder, ".", &files, is_ours, NULL);
    if (count > 0)
        evict_among(folder, files, (size_t)count, max_bytes);
    for (int i = 0; i < count; i++)
        free(files[i]);
    free(files);
    close(folder);
}

bool clt_cache_folder_write(const char *folder, const struct clt_contents *key,
                            const struct clt_contents *file, size_t max_bytes)
{
    char *path = entry_path(folder, key);
    bool is_written = path && file->size <= max_bytes && clt_file_replace(path, file) == 0;
    if (is_written)
        mark_as_used(path);
    evict(folder, max_bytes);
    free(path);
    return is_written;
}
