/* Reads /etc/ld.so.cache, through which a toolkit such as CUDA puts its own loader first. */
#include "core/linker_cache.h"

#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAGIC "glibc-ld.so.cache1.1"

struct entry {
    int32_t flags;
    uint32_t name; /* these two are offsets from the header */
    uint32_t path;
    uint32_t os_version;
    uint64_t hardware;
};

struct header {
    char magic[sizeof MAGIC - 1];
    uint32_t count;
    uint32_t unused[6];
};

static const char *text_at(const char *cache, size_t size, size_t offset)
{
    return offset < size && memchr(cache + offset, 0, size - offset) ? cache + offset : "";
}

static void *search(const char *cache, size_t size, const char *name,
                    void *(*open_path)(const char *path))
{
    struct header header;
    if (size < sizeof header)
        return NULL;
    memcpy(&header, cache, sizeof header);
    void *library = NULL;
    size_t capacity = (size - sizeof header) / sizeof(struct entry);
    for (size_t i = 0; !library && i < header.count && i < capacity; i++) {
        struct entry entry;
        memcpy(&entry, cache + sizeof header + i * sizeof entry, sizeof entry);
        /* A library of another architecture fails to open, and the search goes on. */
        if (!entry.hardware && strcmp(text_at(cache, size, entry.name), name) == 0)
            library = open_path(text_at(cache, size, entry.path));
    }
    return library;
}

void *clt_linker_cache_search(const char *name, void *(*open_path)(const char *path))
{
    int file = open("/etc/ld.so.cache", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    struct stat status;
    size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED)
        return NULL;
    /* Before glibc 2.32, a table in an older format comes first. */
    const char *cache = memmem(bytes, size, MAGIC, sizeof MAGIC - 1);
    void *library = cache ? search(cache, size - (size_t)(cache - bytes), name, open_path) : NULL;
    munmap(bytes, size);
    return library;
}
