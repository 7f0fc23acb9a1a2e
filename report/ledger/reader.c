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

struct clt_reader {
    const char *bytes; /* the descriptor's mapping */
    size_t size;       /* whole blocks */
    int descriptor;
    const struct clt_ledger_memory *memory; /* in place of a descriptor, or NULL */
};

static const void *address_of(const struct clt_reader *reader, size_t offset)
{
    return reader->memory ? reader->memory->at((clt_ref)(offset / CLT_LEDGER_UNIT))
                          : reader->bytes + offset;
}

static const struct clt_ledger_header *shared_header(const struct clt_reader *reader)
{
    return reader->memory ? *reader->memory->header : address_of(reader, sizeof(struct clt_block));
}

static uint64_t whole_blocks(uint64_t size)
{
    return (size < CLT_LEDGER_MAX_SIZE ? size : CLT_LEDGER_MAX_SIZE) / BLOCK * BLOCK;
}

/* Follows the ledger's growth. The mapping may move, so no pointer into it outlives a call. */
static void catch_up(struct clt_reader *reader)
{
    uint64_t size = whole_blocks(clt_load_acquire(shared_header(reader)->size));
    if (reader->memory)
        reader->size = size;
    struct stat status;
    if (size <= reader->size || fstat(reader->descriptor, &status) != 0)
        return;
    if (size > (uint64_t)status.st_size)
        size = whole_blocks(status.st_size);
    if (size <= reader->size)
        return;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, reader->descriptor, 0);
    /* A report on part of a ledger would hide leaks without a word. */
    clt_xcheck(bytes == MAP_FAILED ? NULL : bytes);
    munmap((void *)reader->bytes, reader->size);
    reader->bytes = bytes;
    reader->size = size;
}

static struct clt_reader *open_checked(struct clt_reader contents, const char **why)
{
    struct clt_reader *reader = clt_xcalloc(1, sizeof *reader);
    *reader = contents;
    if (clt_load_acquire(shared_header(reader)->magic) != CLT_LEDGER_MAGIC) {
        *why = "it is not a cltrack ledger";
    } else if (clt_load(shared_header(reader)->version) != CLT_LEDGER_VERSION) {
        *why = "it was written by another version of cltrack; use the command of that version";
    } else {
        catch_up(reader);
        return reader;
    }
    clt_reader_close(reader);
    return NULL;
}

struct clt_reader *clt_reader_open(int descriptor, const char **why)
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
    return open_checked((struct clt_reader){bytes, BLOCK, descriptor, NULL}, why);
}

struct clt_reader *clt_reader_open_memory(const struct clt_ledger_memory *memory, const char **why)
{
    return open_checked((struct clt_reader){.memory = memory}, why);
}

void clt_reader_close(struct clt_reader *reader)
{
    if (reader && !reader->memory)
        munmap((void *)reader->bytes, reader->size);
    free(reader);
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

static uint32_t block_type(const struct clt_reader *reader, size_t offset)
{
    const struct clt_block *block = address_of(reader, offset / BLOCK * BLOCK);
    return clt_load_acquire(block->type);
}

static bool is_mapped(struct clt_reader *reader, size_t offset)
{
    if (offset >= reader->size)
        catch_up(reader);
    return offset < reader->size;
}

static const void *heap_item(struct clt_reader *reader, clt_ref ref, size_t size)
{
    size_t offset = (size_t)ref * CLT_LEDGER_UNIT;
    if (offset % BLOCK == 0 || size > BLOCK - offset % BLOCK || !is_mapped(reader, offset))
        return NULL;
    if (offset >= BLOCK && block_type(reader, offset) != CLT_BLOCK_HEAP)
        return NULL;
    return address_of(reader, offset);
}

bool clt_reader_read(struct clt_reader *reader, clt_ref ref, void *copy, size_t size)
{
    const void *item = heap_item(reader, ref, size);
    if (item)
        copy_words(copy, item, size);
    return item != NULL;
}

struct clt_ledger_header clt_reader_header(struct clt_reader *reader)
{
    struct clt_ledger_header header;
    copy_words(&header, shared_header(reader), sizeof header);
    return header;
}

struct clt_summary clt_reader_summary(struct clt_reader *reader)
{
    struct clt_summary summary = {0};
    clt_reader_read(reader, clt_reader_header(reader).root, &summary, sizeof summary);
    return summary;
}

char *clt_reader_blob(struct clt_reader *reader, clt_ref blob, size_t *length)
{
    struct clt_ledger_blob head;
    if (!clt_reader_read(reader, blob, &head, sizeof head))
        return NULL;
    const struct clt_ledger_blob *item = heap_item(reader, blob, sizeof head + head.length);
    if (!item)
        return NULL;
    char *copy = clt_xcalloc((size_t)head.length + 1, 1);
    memcpy(copy, item->bytes, head.length);
    if (length)
        *length = head.length;
    return copy;
}

bool clt_reader_site(struct clt_reader *reader, clt_ref ref, struct clt_ledger_site *site)
{
    return clt_reader_read(reader, ref, site, sizeof *site) && site->hash != 0 &&
           site->function < CLT_FUNCTION_COUNT && site->depth <= CLT_SITE_DEPTH_MAX &&
           heap_item(reader, ref, sizeof *site + site->depth * sizeof site->frames[0]);
}

static bool read_live_record(const struct clt_reader *reader, size_t offset,
                             struct clt_record *record)
{
    if (!clt_record_read(address_of(reader, offset), record))
        return false;
    if (!clt_state_is_live(record->state) || record->kind >= CLT_KIND_COUNT)
        return false;
    bool is_held = clt_state_phase(record->state) == CLT_PHASE_HELD;
    return is_held == (clt_state_references(record->state) > 0);
}

static bool is_record(struct clt_reader *reader, size_t offset)
{
    size_t within = offset % BLOCK - sizeof(struct clt_block);
    size_t size = sizeof(struct clt_record);
    return within % size == 0 && within / size < CLT_RECORDS_PER_BLOCK &&
           is_mapped(reader, offset) && block_type(reader, offset) == CLT_BLOCK_RECORDS;
}

bool clt_reader_record(struct clt_reader *reader, clt_ref ref, struct clt_record *record)
{
    size_t offset = (size_t)ref * CLT_LEDGER_UNIT;
    return is_record(reader, offset) && read_live_record(reader, offset, record);
}

uint64_t clt_reader_state(struct clt_reader *reader, clt_ref ref)
{
    size_t offset = (size_t)ref * CLT_LEDGER_UNIT;
    return is_record(reader, offset)
               ? clt_load(((const struct clt_record *)address_of(reader, offset))->state)
               : 0;
}

struct record_walk {
    struct clt_reader *reader;
    clt_record_visitor visit;
    void *user;
};

static inline bool visit_record(clt_ref ref, void *user)
{
    const struct record_walk *walk = user;
    struct clt_record record;
    if (read_live_record(walk->reader, (size_t)ref * CLT_LEDGER_UNIT, &record) &&
        !clt_kind_has(record.kind, CLT_TRAIT_ROOT))
        walk->visit(ref, &record, walk->user);
    return true;
}

/* The first block from `block` on that may hold data. Reading a hole would give it memory. */
static size_t skip_holes(const struct clt_reader *reader, size_t block)
{
    if (reader->memory)
        return block;
    off_t data = lseek(reader->descriptor, (off_t)block, SEEK_DATA);
    if (data < 0)
        return errno == ENXIO ? SIZE_MAX : block;
    return (size_t)data / BLOCK * BLOCK;
}

void clt_reader_each_record(struct clt_reader *reader, clt_record_visitor visit, void *user)
{
    struct record_walk walk = {reader, visit, user};
    if (reader->memory && reader->memory->each_record) {
        reader->memory->each_record(visit_record, &walk);
        return;
    }
    catch_up(reader);
    size_t end = reader->size;
    for (size_t block = skip_holes(reader, BLOCK); block < end;) {
        uint32_t type = block_type(reader, block);
        size_t offset = block + sizeof(struct clt_block);
        for (size_t index = 0; type == CLT_BLOCK_RECORDS && index < CLT_RECORDS_PER_BLOCK; index++)
            visit_record((offset + index * sizeof(struct clt_record)) / CLT_LEDGER_UNIT, &walk);
        block = type == CLT_BLOCK_UNSET ? skip_holes(reader, block + BLOCK) : block + BLOCK;
    }
}

void clt_reader_each_site(struct clt_reader *reader, clt_site_visitor visit, void *user)
{
    struct clt_table seen = {0};
    struct clt_ledger_site site;
    for (clt_ref ref = clt_reader_header(reader).sites;
         clt_reader_site(reader, ref, &site) && clt_table_add(&seen, &ref, sizeof ref);
         ref = site.next)
        visit(ref, &site, user);
    clt_table_clear(&seen);
}

/* Makes a kind that the finding does not have read as none. False if it is no known misuse. */
static bool check_misuse(struct clt_ledger_finding *misuse)
{
    if (!clt_finding_is_misuse(misuse->id) || misuse->kind > CLT_KIND_COUNT)
        return false;
    if (!misuse->other || misuse->other_kind > CLT_KIND_COUNT)
        misuse->other_kind = CLT_KIND_COUNT;
    if (strstr(clt_finding_traits[misuse->id].headline, "{expected}"))
        return misuse->expected < CLT_KIND_COUNT;
    misuse->expected = CLT_KIND_COUNT;
    return true;
}

bool clt_reader_misuse(struct clt_reader *reader, clt_ref ref, struct clt_ledger_finding *misuse)
{
    return clt_reader_read(reader, ref, misuse, sizeof *misuse) && check_misuse(misuse);
}

void clt_reader_each_misuse(struct clt_reader *reader, clt_misuse_visitor visit, void *user)
{
    struct clt_table seen = {0};
    struct clt_ledger_finding misuse;
    for (clt_ref ref = clt_reader_summary(reader).findings;
         clt_reader_read(reader, ref, &misuse, sizeof misuse) &&
         clt_table_add(&seen, &ref, sizeof ref);
         ref = misuse.next)
        if (check_misuse(&misuse))
            visit(&misuse, user);
    clt_table_clear(&seen);
}

void clt_reader_each_thread(struct clt_reader *reader, clt_thread_visitor visit, void *user)
{
    struct clt_table seen = {0};
    struct clt_ledger_thread thread;
    for (clt_ref ref = clt_reader_summary(reader).threads;
         clt_reader_read(reader, ref, &thread, sizeof thread) &&
         clt_table_add(&seen, &ref, sizeof ref);
         ref = thread.next)
        visit(&thread, user);
    clt_table_clear(&seen);
}

static void add_created(const struct clt_ledger_thread *thread, void *created)
{
    clt_tally(created, thread->created);
}

uint64_t clt_reader_objects_created(struct clt_reader *reader)
{
    uint64_t created = 0;
    clt_reader_each_thread(reader, add_created, &created);
    return created;
}
