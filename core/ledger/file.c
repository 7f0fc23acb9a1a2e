/* The memory behind the ledger: a memfd, mapped piece by piece. */
#include "core/ledger/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/alloc.h"

#define SEGMENT_SIZE ((uint64_t)CLT_LEDGER_UNIT << CLT_LEDGER_SEGMENT_BITS)
#define PIECE_MAX (32 * SEGMENT_SIZE)
#define USEFUL_SIZE (4 * CLT_LEDGER_BLOCK_SIZE)
/* Above the numbers that a program expects open() to give, and never a standard stream's. */
#define PREFERRED_DESCRIPTOR 200

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

char *clt_ledger_segments[CLT_LEDGER_MAX_SIZE / SEGMENT_SIZE];

static int descriptor = -1; /* -1 for a private ledger */
static struct stat identity;
static uint64_t capacity;
static uint64_t mapped;

uint64_t clt_ledger_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur >= CLT_LEDGER_MAX_SIZE)
        return CLT_LEDGER_MAX_SIZE;
    return limit.rlim_cur / CLT_LEDGER_BLOCK_SIZE * CLT_LEDGER_BLOCK_SIZE;
}

int clt_ledger_file_new(uint64_t size, int lowest)
{
    int low = memfd_create(CLT_LEDGER_NAME, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (low < 0)
        return -1;
    int file = -1;
    if (fchmod(low, S_IRUSR | S_IWUSR) == 0 && ftruncate(low, (off_t)size) == 0 &&
        fcntl(low, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0) {
        file = fcntl(low, F_DUPFD_CLOEXEC, lowest);
        if (file < 0)
            file = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    }
    close(low);
    return file;
}

/* The program may have closed the descriptor, and opened something else under its number. */
static bool descriptor_is_ours(void)
{
    struct stat now;
    return descriptor >= 0 && fstat(descriptor, &now) == 0 && now.st_dev == identity.st_dev &&
           now.st_ino == identity.st_ino;
}

int clt_ledger_file_descriptor(void)
{
    return descriptor_is_ours() ? descriptor : -1;
}

void clt_ledger_file_create(bool is_shared)
{
    /* The file gets its whole size now, as holes, so that growing needs no descriptor. */
    capacity = is_shared ? clt_ledger_file_limit() : 0;
    descriptor = capacity >= USEFUL_SIZE ? clt_ledger_file_new(capacity, PREFERRED_DESCRIPTOR) : -1;
    if (descriptor >= 0)
        fstat(descriptor, &identity);
    else
        capacity = CLT_LEDGER_MAX_SIZE;
    mapped = 0;
}

/* With an old size of 0, mremap makes a second mapping of a file from a page that is mapped. */
static char *map_after_last_page(uint64_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *last = clt_ledger_segments[mapped / SEGMENT_SIZE - 1] + SEGMENT_SIZE - page;
    char *alias = mremap(last, 0, page + size, MREMAP_MAYMOVE);
    if (alias == MAP_FAILED)
        return NULL;
    munmap(alias, page);
    return alias + page;
}

static char *map_piece(uint64_t size)
{
    if (descriptor < 0)
        return clt_alloc_pages(size);
    char *piece = MAP_FAILED;
    if (descriptor_is_ours())
        piece = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, (off_t)mapped);
    /* Asked again, since another thread may have just opened a file under that number. */
    if (descriptor_is_ours())
        return piece == MAP_FAILED ? NULL : piece;
    if (piece != MAP_FAILED)
        munmap(piece, size);
    /* This comes last, since fewer sandboxes allow it. */
    return mapped ? map_after_last_page(size) : NULL;
}

static bool map_more(void)
{
    uint64_t size = mapped == 0 ? SEGMENT_SIZE : mapped < PIECE_MAX ? mapped : PIECE_MAX;
    if (mapped + size > CLT_LEDGER_MAX_SIZE)
        size = SEGMENT_SIZE;
    char *piece = map_piece(size);
    if (!piece)
        piece = map_piece(size = SEGMENT_SIZE);
    if (!piece)
        return false;
    for (uint64_t done = 0; done < size; done += SEGMENT_SIZE)
        clt_store(clt_ledger_segments[(mapped + done) / SEGMENT_SIZE], piece + done);
    mapped += size;
    return true;
}

bool clt_ledger_file_add_block(uint64_t offset)
{
    if (offset + CLT_LEDGER_BLOCK_SIZE > capacity || (offset == mapped && !map_more()))
        return false;
    /* Without memory this fails, where a first touch would raise SIGBUS. Old kernels lack it. */
    void *block = clt_ledger_at((clt_ref)(offset / CLT_LEDGER_UNIT));
    return madvise(block, CLT_LEDGER_BLOCK_SIZE, MADV_POPULATE_WRITE) == 0 ||
           (errno != ENOMEM && errno != EFAULT);
}

void clt_ledger_file_abandon(void)
{
    for (uint64_t first = 0, end = 0; first < mapped / SEGMENT_SIZE; first = end) {
        char *start = clt_ledger_segments[first];
        while (end < mapped / SEGMENT_SIZE &&
               clt_ledger_segments[end] == start + (end - first) * SEGMENT_SIZE)
            end++;
        (void)mmap(start, (end - first) * SEGMENT_SIZE, PROT_READ | PROT_WRITE,
                   MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    }
    if (descriptor_is_ours())
        close(descriptor);
    descriptor = -1;
    capacity = mapped = 0;
}
