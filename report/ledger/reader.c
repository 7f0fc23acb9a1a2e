/* Maps a ledger, and checks each item on its way out. */
#include "report/ledger/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/names.h"
#include "report/support/table.h"
#include "report/support/xalloc.h"

#define BLOCK CLT_LEDGER_BLOCK_SIZE

struct clt_view {
    const char *bytes;
    size_t size;    /* whole blocks */
    int descriptor; /* or -1 for the caller's memory */
};

static const struct clt_ledger_header *shared_header(const struct clt_view *view)
{
    return (const void *)(view->bytes + sizeof(struct clt_block));
}

static uint64_t whole_blocks(uint64_t size)
{
    return (size < CLT_LEDGER_MAX_SIZE ? size : CLT_LEDGER_MAX_SIZE) / BLOCK * BLOCK;
}

/* Follows the ledger's growth. The mapping may move, so no pointer into it outlives a call. */
static void catch_up(struct clt_view *view)
{
    uint64_t size = whole_blocks(clt_load_acquire(shared_header(view)->size));
    struct stat status;
    if (view->descriptor < 0 || size <= view->size || fstat(view->descriptor, &status) != 0)
        return;
    if (size > (uint64_t)status.st_size)
        size = whole_blocks(status.st_size);
    if (size <= view->size)
        return;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, view->descriptor, 0);
    /* A report on part of a ledger would hide leaks without a word. */
    clt_must(bytes == MAP_FAILED ? NULL : bytes);
    munmap((void *)view->bytes, view->size);
    view->bytes = bytes;
    view->size = size;
}

static struct clt_view *open_checked(struct clt_view contents, const char **why)
{
    struct clt_view *view = clt_must_calloc(1, sizeof *view);
    *view = contents;
    if (clt_load_acquire(shared_header(view)->magic) != CLT_LEDGER_MAGIC) {
        *why = "it is not a cltrack ledger";
    } else if (clt_load(shared_header(view)->version) != CLT_LEDGER_VERSION) {
        *why = "it was written by another version of cltrack; use the command of that version";
    } else {
        catch_up(view);
        return view;
    }
    clt_view_close(view);
    return NULL;
}

struct clt_view *clt_view_open(int descriptor, const char **why)
{
    /* Without the seal its owner could cut the file, and reading the mapping would be a SIGBUS. */
    int seals = fcntl(descriptor, F_GET_SEALS);
    if (seals < 0 || !(seals & F_SEAL_SHRINK)) {
        *why = "it is not a cltrack ledger: it is not sealed against shrinking";
        return NULL;
    }
    struct stat status;
    if (fstat(descriptor, &status) != 0 || status.st_size < BLOCK) {
        *why = "it is too short to be a cltrack ledger";
        return NULL;
    }
    void *bytes = mmap(NULL, BLOCK, PROT_READ, MAP_SHARED, descriptor, 0);
    if (bytes == MAP_FAILED) {
        *why = "it cannot be mapped for reading";
        return NULL;
    }
    return open_checked((struct clt_view){bytes, BLOCK, descriptor}, why);
}

struct clt_view *clt_view_open_memory(const void *bytes, size_t size, const char **why)
{
    if (size < BLOCK) {
        *why = "it is too short to be a cltrack ledger";
        return NULL;
    }
    return open_checked((struct clt_view){bytes, whole_blocks(size), -1}, why);
}

void clt_view_close(struct clt_view *view)
{
    if (view && view->descriptor >= 0)
        munmap((void *)view->bytes, view->size);
    free(view);
}

/* Copies in the widest aligned words, so that a field being written is not torn. */
static void copy_words(void *copy, const void *shared, size_t size)
{
    size_t done = 0;
    for (; done + sizeof(uint64_t) <= size; done += sizeof(uint64_t)) {
        uint64_t word = clt_load_acquire(((const uint64_t *)shared)[done / sizeof word]);
        memcpy((char *)copy + done, &word, sizeof word);
    }
    memcpy((char *)copy + done, (const char *)shared + done, size - done);
}

static uint32_t block_type(const struct clt_view *view, size_t offset)
{
    const struct clt_block *block = (const void *)(view->bytes + offset / BLOCK * BLOCK);
    return clt_load_acquire(block->type);
}

static bool is_mapped(struct clt_view *view, size_t offset)
{
    if (offset >= view->size)
        catch_up(view);
    return offset < view->size;
}

static const void *heap_item(struct clt_view *view, clt_ref ref, size_t size)
{
    size_t offset = (size_t)ref * CLT_LEDGER_UNIT;
    if (offset % BLOCK == 0 || size > BLOCK - offset % BLOCK || !is_mapped(view, offset))
        return NULL;
    if (offset >= BLOCK && block_type(view, offset) != CLT_BLOCK_HEAP)
        return NULL;
    return view->bytes + offset;
}

bool clt_view_read(struct clt_view *view, clt_ref ref, void *copy, size_t size)
{
    const void *item = heap_item(view, ref, size);
    if (item)
        copy_words(copy, item, size);
    return item != NULL;
}

struct clt_ledger_header clt_view_header(struct clt_view *view)
{
    struct clt_ledger_header header;
    copy_words(&header, shared_header(view), sizeof header);
    return header;
}

struct clt_summary clt_view_summary(struct clt_view *view)
{
    struct clt_summary summary = {0};
    clt_view_read(view, clt_view_header(view).root, &summary, sizeof summary);
    return summary;
}

char *clt_view_blob(struct clt_view *view, clt_ref blob, size_t *length)
{
    struct clt_ledger_blob head;
    if (!clt_view_read(view, blob, &head, sizeof head))
        return NULL;
    const struct clt_ledger_blob *item = heap_item(view, blob, sizeof head + head.length);
    if (!item)
        return NULL;
    char *copy = clt_must_calloc((size_t)head.length + 1, 1);
    memcpy(copy, item->bytes, head.length);
    if (length)
        *length = head.length;
    return copy;
}

bool clt_view_site(struct clt_view *view, clt_ref ref, struct clt_ledger_site *site)
{
    return clt_view_read(view, ref, site, sizeof *site) && site->hash != 0 &&
           site->function < CLT_FUNCTION_COUNT && site->depth <= CLT_STACK_DEPTH_MAX &&
           heap_item(view, ref, sizeof *site + site->depth * sizeof site->frames[0]);
}

static bool read_live_record(const struct clt_view *view, size_t offset, struct clt_record *record)
{
    if (!clt_record_read((const void *)(view->bytes + offset), record))
        return false;
    if (!clt_state_is_live(record->state) || record->kind >= CLT_KIND_COUNT)
        return false;
    bool is_held = clt_state_phase(record->state) == CLT_PHASE_HELD;
    return is_held == (clt_state_references(record->state) > 0);
}

bool clt_view_record(struct clt_view *view, clt_ref ref, struct clt_record *record)
{
    size_t offset = (size_t)ref * CLT_LEDGER_UNIT;
    size_t within = offset % BLOCK - sizeof(struct clt_block);
    if (within % sizeof *record != 0 || within / sizeof *record >= CLT_RECORDS_PER_BLOCK)
        return false;
    return is_mapped(view, offset) && block_type(view, offset) == CLT_BLOCK_RECORDS &&
           read_live_record(view, offset, record);
}

static void visit_block(struct clt_view *view, size_t block, clt_record_visitor visit, void *user)
{
    for (size_t index = 0; index < CLT_RECORDS_PER_BLOCK; index++) {
        struct clt_record record;
        size_t offset = block + sizeof(struct clt_block) + index * sizeof record;
        if (read_live_record(view, offset, &record) && record.kind != CLT_PLATFORM &&
            record.kind != CLT_DEVICE)
            visit(offset / CLT_LEDGER_UNIT, &record, user);
    }
}

/* The first block from `block` on that may hold data. Reading a hole would give it memory. */
static size_t skip_holes(const struct clt_view *view, size_t block)
{
    if (view->descriptor < 0)
        return block;
    off_t data = lseek(view->descriptor, (off_t)block, SEEK_DATA);
    if (data < 0)
        return errno == ENXIO ? SIZE_MAX : block;
    return (size_t)data / BLOCK * BLOCK;
}

void clt_view_each_record(struct clt_view *view, clt_record_visitor visit, void *user)
{
    catch_up(view);
    size_t end = view->size;
    for (size_t block = skip_holes(view, BLOCK); block < end;) {
        uint32_t type = block_type(view, block);
        if (type == CLT_BLOCK_RECORDS)
            visit_block(view, block, visit, user);
        block = type == CLT_BLOCK_UNSET ? skip_holes(view, block + BLOCK) : block + BLOCK;
    }
}

void clt_view_each_site(struct clt_view *view, clt_site_visitor visit, void *user)
{
    struct clt_table seen = {0};
    struct clt_ledger_site site;
    for (clt_ref ref = clt_view_header(view).sites;
         clt_view_site(view, ref, &site) && clt_table_add(&seen, &ref, sizeof ref); ref = site.next)
        visit(ref, &site, user);
    clt_table_clear(&seen);
}

bool clt_view_misuse(struct clt_view *view, clt_ref ref, struct clt_ledger_finding *misuse)
{
    return clt_view_read(view, ref, misuse, sizeof *misuse) && misuse->kind < CLT_KIND_COUNT &&
           misuse->id >= CLT_FINDING_DOUBLE_RELEASE && misuse->id <= CLT_FINDING_UNKNOWN_HANDLE &&
           (misuse->id != CLT_FINDING_WRONG_KIND || misuse->expected < CLT_KIND_COUNT);
}

void clt_view_each_misuse(struct clt_view *view, clt_misuse_visitor visit, void *user)
{
    struct clt_table seen = {0};
    struct clt_ledger_finding misuse;
    for (clt_ref ref = clt_view_summary(view).findings;
         clt_view_misuse(view, ref, &misuse) && clt_table_add(&seen, &ref, sizeof ref);
         ref = misuse.next)
        visit(&misuse, user);
    clt_table_clear(&seen);
}

uint64_t clt_view_objects_created(struct clt_view *view)
{
    struct clt_table seen = {0};
    struct clt_ledger_thread thread;
    uint64_t created = 0;
    for (clt_ref ref = clt_view_summary(view).threads;
         clt_view_read(view, ref, &thread, sizeof thread) && clt_table_add(&seen, &ref, sizeof ref);
         ref = thread.next)
        clt_tally(&created, thread.created);
    clt_table_clear(&seen);
    return created;
}
