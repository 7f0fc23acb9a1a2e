/*
 * Asks the dynamic linker about loaded files. _dl_find_object, from glibc 2.35, is preferred:
 * dl_iterate_phdr takes a lock.
 */
#include "core/stack/elf_image.h"

#include <link.h>
#include <pthread.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "core/embedded.h"
#include "core/fork.h"
#include "core/ledger/layout.h"
#include "core/linker_data.h"

/* The smallest page. Whatever the file, its first one is readable: it holds the ELF header. */
#define HEADER_PAGE 4096

/*
 * A child would inherit the lock of dl_iterate_phdr while it is held, and hang in dlopen. So a fork
 * waits for our threads to leave that, though not for ever: it may come from a signal handler.
 */
#define NO_READERS ((pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP)
#define FORK_PATIENCE_SECONDS 2
static pthread_rwlock_t readers = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static void hold_readers(bool is_held)
{
    static bool is_locked;
    if (is_held) {
        struct timespec limit;
        clock_gettime(CLOCK_REALTIME, &limit);
        limit.tv_sec += FORK_PATIENCE_SECONDS;
        is_locked = pthread_rwlock_timedwrlock(&readers, &limit) == 0;
    } else if (is_locked) {
        pthread_rwlock_unlock(&readers);
    }
}

static void after_fork(void)
{
    readers = NO_READERS;
}

CLT_ON_FORK(CLT_FORK_LINKER, hold_readers, after_fork)

int clt_elf_image_each(int (*visit)(struct dl_phdr_info *, size_t, void *), void *user)
{
    /* It fails in a fork handler of the program's, which runs while this thread holds it. */
    bool is_locked = pthread_rwlock_rdlock(&readers) == 0;
    int result = dl_iterate_phdr(visit, user);
    if (is_locked)
        pthread_rwlock_unlock(&readers);
    return result;
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

static void read_build_id(struct clt_elf_image *image, const Elf64_Phdr *segment)
{
    const uint8_t *notes = (const uint8_t *)(image->bias + segment->p_vaddr);
    size_t alignment = segment->p_align == 8 ? 8 : 4;
    size_t at = 0;
    while (at + sizeof(Elf64_Nhdr) <= segment->p_filesz) {
        Elf64_Nhdr note;
        memcpy(&note, notes + at, sizeof note);
        size_t name = at + sizeof note;
        size_t content = round_up(name + note.n_namesz, alignment);
        if (content + note.n_descsz > segment->p_filesz)
            return;
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof ELF_NOTE_GNU &&
            memcmp(notes + name, ELF_NOTE_GNU, sizeof ELF_NOTE_GNU) == 0 &&
            note.n_descsz <= CLT_BUILD_ID_MAX) {
            image->build_id = notes + content;
            image->build_id_length = note.n_descsz;
            return;
        }
        at = round_up(content + note.n_descsz, alignment);
    }
}

static bool is_pinned(const Elf64_Dyn *entry)
{
    for (; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_FLAGS_1)
            return entry->d_un.d_val & DF_1_NODELETE;
    return false;
}

static bool loads(const struct dl_phdr_info *file, uintptr_t address)
{
    for (unsigned i = 0; i < file->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &file->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            address - file->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

static void describe(struct clt_elf_image *image, const struct dl_phdr_info *file,
                     bool from_start_up)
{
    *image = (struct clt_elf_image){
        .start = UINTPTR_MAX,
        .bias = file->dlpi_addr,
        .name = file->dlpi_name,
        .proof = from_start_up || !*file->dlpi_name ? CLT_PROOF_NEEDLESS : CLT_PROOF_UNLOADS,
    };
    for (unsigned i = 0; i < file->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &file->dlpi_phdr[i];
        uintptr_t address = image->bias + segment->p_vaddr;
        if (segment->p_type == PT_LOAD) {
            if (address < image->start)
                image->start = address;
            if (address + segment->p_memsz > image->end)
                image->end = address + segment->p_memsz;
        } else if (segment->p_type == PT_NOTE && loads(file, address)) {
            read_build_id(image, segment);
        } else if (segment->p_type == PT_TLS) {
            image->tls_size = segment->p_memsz;
        } else if (segment->p_type == PT_DYNAMIC) {
            image->dynamic = (const void *)address;
            if (is_pinned(image->dynamic))
                image->proof = CLT_PROOF_NEEDLESS;
        }
    }
}

/*
 * Files opened at run time join the end of the dynamic linker's list, so all that come before the
 * linker itself were loaded at start-up. Some that follow it were too, but cannot be told apart.
 */
struct search {
    uintptr_t address;
    uintptr_t linker; /* 0 once it has been passed */
    struct clt_elf_image *image;
};

static int visit(struct dl_phdr_info *file, size_t size, void *data)
{
    (void)size;
    struct search *search = data;
    if (loads(file, search->address)) {
        describe(search->image, file, search->linker != 0);
        return 1;
    }
    if (file->dlpi_addr == search->linker)
        search->linker = 0;
    return 0;
}

static bool find_under_lock(uintptr_t address, struct clt_elf_image *image)
{
    struct search search = {address, getauxval(AT_BASE), image};
    return clt_elf_image_each(visit, &search) != 0;
}

const uintptr_t *clt_elf_image_loads = &(const uintptr_t){0};

#if CLT_HAS_FIND_OBJECT

/* The part of the dynamic linker's variables that ends in what it copies to `dlpi_adds`. */
struct linker_locks {
    pthread_mutex_t list; /* held by a thread in dl_iterate_phdr */
    pthread_mutex_t tls;
    uintptr_t loads;
};

static int find_loads_in(struct dl_phdr_info *file, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    if (!file->dlpi_addr || file->dlpi_addr != getauxval(AT_BASE))
        return 0;
    pid_t self = gettid();
    for (unsigned i = 0; i < file->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &file->dlpi_phdr[i];
        uintptr_t start = file->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W))
            continue;
        for (uintptr_t at = round_up(start, _Alignof(struct linker_locks));
             at + sizeof(struct linker_locks) <= start + segment->p_memsz;
             at += _Alignof(struct linker_locks)) {
            const struct linker_locks *locks = (const struct linker_locks *)at;
            if (locks->list.__data.__owner == self && locks->loads == file->dlpi_adds &&
                locks->list.__data.__kind == PTHREAD_MUTEX_RECURSIVE)
                clt_elf_image_loads = &locks->loads;
        }
    }
    return 1;
}

/* No function gives the count without a lock. Not finding it costs only speed. */
static __attribute__((constructor)) void find_loads(void)
{
    clt_linker_data_begin();
    clt_elf_image_each(find_loads_in, NULL);
    clt_linker_data_end();
}

static bool precedes_linker(const struct link_map *map)
{
    struct dl_find_object linker;
    if (_dl_find_object((void *)getauxval(AT_BASE), &linker) != 0)
        return false;
    for (const struct link_map *other = linker.dlfo_link_map; other; other = other->l_prev)
        if (other == map)
            return true;
    return false;
}

static bool locate_segments(const struct dl_find_object *found, struct dl_phdr_info *file)
{
    if (!*file->dlpi_name) {
        file->dlpi_phdr = (const Elf64_Phdr *)getauxval(AT_PHDR);
        file->dlpi_phnum = getauxval(AT_PHNUM);
        return true;
    }
    const Elf64_Ehdr *header = found->dlfo_map_start;
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_phoff + header->e_phnum * sizeof(Elf64_Phdr) > HEADER_PAGE)
        return false;
    file->dlpi_phdr = (const Elf64_Phdr *)((const char *)header + header->e_phoff);
    file->dlpi_phnum = header->e_phnum;
    return true;
}

bool clt_elf_image_find(uintptr_t address, struct clt_elf_image *image)
{
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0)
        return false;
    const struct link_map *map = found.dlfo_link_map;
    struct dl_phdr_info file = {.dlpi_addr = map->l_addr, .dlpi_name = map->l_name};
    if (!locate_segments(&found, &file))
        return find_under_lock(address, image);

    describe(image, &file, precedes_linker(map));
    if (image->proof == CLT_PROOF_UNLOADS && image->build_id_length &&
        image->start == (uintptr_t)found.dlfo_map_start &&
        image->end == (uintptr_t)found.dlfo_map_end &&
        (uintptr_t)image->build_id + image->build_id_length <= image->start + HEADER_PAGE)
        image->proof = CLT_PROOF_IDENTITY;
    return true;
}

bool clt_elf_image_is_loaded(const struct clt_elf_image *image, const uint8_t *build_id)
{
    /* With these bounds it is the file of the running function, so nobody is unloading it. */
    struct dl_find_object found;
    clt_linker_data_begin();
    bool is_loaded = _dl_find_object((void *)image->start, &found) == 0 &&
                     (uintptr_t)found.dlfo_map_start == image->start &&
                     (uintptr_t)found.dlfo_map_end == image->end &&
                     memcmp(image->build_id, build_id, image->build_id_length) == 0 &&
                     strcmp(found.dlfo_link_map->l_name, image->name) == 0;
    clt_linker_data_end();
    return is_loaded;
}

#else

bool clt_elf_image_find(uintptr_t address, struct clt_elf_image *image)
{
    return find_under_lock(address, image);
}

/* Without _dl_find_object no image has CLT_PROOF_IDENTITY. */
bool clt_elf_image_is_loaded(const struct clt_elf_image *image, const uint8_t *build_id)
{
    (void)image;
    (void)build_id;
    return false;
}

#endif

static int read_unloads(struct dl_phdr_info *file, size_t size, void *unloads)
{
    (void)size;
    *(uintptr_t *)unloads = file->dlpi_subs;
    return 1;
}

uintptr_t clt_elf_image_unloads(void)
{
    uintptr_t unloads = 0;
    clt_elf_image_each(read_unloads, &unloads);
    return unloads + 1;
}

const char *clt_embedding_file(void)
{
    struct clt_elf_image image;
    bool is_found = clt_is_embedded() && clt_elf_image_find((uintptr_t)clt_code_start, &image);
    return is_found ? image.name : NULL;
}
