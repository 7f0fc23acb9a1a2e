/* Allocation and interning in the ledger, and its header. */
#include "core/ledger/ledger.h"
#include "core/lock.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/hash.h"
#include "core/sandbox.h"

#define CACHE_LINE 64
#define UNITS(bytes) ((clt_ref)(((bytes) + CLT_LEDGER_UNIT - 1) / CLT_LEDGER_UNIT))

struct interned {
    clt_ref blob;
    UT_hash_handle hh;
};

static struct clt_ledger_header stand_in;
struct clt_ledger_header *clt_ledger = &stand_in;
unsigned clt_ledger_serial;

static struct clt_mutex lock;
static clt_ref heap_next;
static clt_ref heap_end;
static struct interned *blobs;

void clt_ledger_note_gap(uint32_t gap)
{
    /* The ledger may be opening: then either that sees this gap, or this sees the new header. */
    for (struct clt_ledger_header *header;
         ~clt_load((header = clt_load_ordered(clt_ledger))->gaps) & gap;)
        clt_set_bits(header->gaps, gap);
}

void clt_ledger_clear_gap(uint32_t gap)
{
    clt_clear_bits(clt_load_ordered(clt_ledger)->gaps, gap);
}

static clt_ref noting_failure(clt_ref ref)
{
    if (!ref)
        clt_ledger_note_gap(CLT_LEDGER_GAP_MEMORY);
    return ref;
}

static clt_ref add_block(enum clt_block_type type)
{
    uint64_t offset = clt_ledger->size;
    if (offset == 0 || !clt_ledger_file_add_block(offset))
        return 0;
    struct clt_block *block = clt_ledger_at(UNITS(offset));
    block->type = type;
    clt_store_release(clt_ledger->size, offset + CLT_LEDGER_BLOCK_SIZE);
    return UNITS(offset);
}

static clt_ref take_from_heap(size_t size)
{
    if (size > CLT_LEDGER_BLOCK_SIZE - sizeof(struct clt_block) || clt_alloc_should_fail())
        return 0;
    if (heap_end - heap_next < UNITS(size)) {
        clt_ref block = add_block(CLT_BLOCK_HEAP);
        if (!block)
            return 0;
        heap_next = block + UNITS(sizeof(struct clt_block));
        heap_end = block + UNITS(CLT_LEDGER_BLOCK_SIZE);
    }
    heap_next += UNITS(size);
    return heap_next - UNITS(size);
}

clt_ref clt_ledger_new_block(enum clt_block_type type)
{
    clt_mutex_lock(&lock);
    clt_ref block = clt_alloc_should_fail() ? 0 : add_block(type);
    clt_mutex_unlock(&lock);
    return noting_failure(block);
}

clt_ref clt_ledger_alloc(size_t size)
{
    clt_mutex_lock(&lock);
    clt_ref item = take_from_heap(size);
    clt_mutex_unlock(&lock);
    return noting_failure(item);
}

clt_ref clt_ledger_alloc_lines(size_t size)
{
    size_t lines = (size + CACHE_LINE - 1) / CACHE_LINE;
    clt_ref item = clt_ledger_alloc((lines + 1) * CACHE_LINE - CLT_LEDGER_UNIT);
    return (item + UNITS(CACHE_LINE) - 1) & ~(UNITS(CACHE_LINE) - 1);
}

static clt_ref add_blob(const void *bytes, size_t length)
{
    struct interned *entry = clt_alloc(sizeof *entry);
    clt_ref ref = entry ? take_from_heap(sizeof(struct clt_ledger_blob) + length + 1) : 0;
    if (ref) {
        struct clt_ledger_blob *blob = clt_ledger_at(ref);
        blob->length = (uint32_t)length;
        memcpy(blob->bytes, bytes, length);
        entry->blob = ref;
        HASH_ADD_KEYPTR(hh, blobs, blob->bytes, length, entry);
    }
    if (!ref || !entry->hh.tbl)
        clt_free(entry);
    return ref;
}

clt_ref clt_ledger_intern(const void *bytes, size_t length)
{
    length = length < CLT_BLOB_MAX ? length : CLT_BLOB_MAX;
    clt_mutex_lock(&lock);
    struct interned *entry;
    HASH_FIND(hh, blobs, bytes, length, entry);
    clt_ref blob = entry ? entry->blob : add_blob(bytes, length);
    clt_mutex_unlock(&lock);
    return noting_failure(blob);
}

static int32_t job_rank(void)
{
    /* An MPI launcher's own comes first: under Slurm, SLURM_PROCID may be that of its daemon. */
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK",
                                        "SLURM_PROCID"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *text = getenv(names[i]);
        char *end = NULL;
        long rank = text ? strtol(text, &end, 10) : -1;
        if (rank >= 0 && rank <= INT32_MAX && end != text && *end == '\0')
            return (int32_t)rank;
    }
    return -1;
}

static clt_ref intern_command(void)
{
    int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    char *text = clt_alloc(CLT_BLOB_MAX);
    ssize_t length = text ? read(file, text, CLT_BLOB_MAX) : 0;
    close(file);
    clt_ref blob = 0;
    if (length > 0) {
        text[length - 1] = '\0';
        blob = clt_ledger_intern(text, (size_t)length);
    }
    clt_free(text);
    return blob;
}

static void describe_process(struct clt_ledger_header *header)
{
    header->started = clt_now_nanoseconds();
    header->pid = getpid();
    header->rank = job_rank();
    if (getrandom(&header->identity, sizeof header->identity, GRND_NONBLOCK) < 0)
        header->identity = header->started ^ (uint64_t)header->pid << 40;
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    header->host = clt_ledger_intern(host, strlen(host));
    header->command = intern_command();
}

static bool open_ledger(uint32_t version, bool is_shared)
{
    clt_ledger_file_create(is_shared);
    if (!clt_ledger_file_add_block(0)) {
        clt_ledger_file_abandon();
        clt_ledger_note_gap(CLT_LEDGER_GAP_MEMORY);
        return false;
    }
    struct clt_block *block = clt_ledger_at(0);
    struct clt_ledger_header *header = (struct clt_ledger_header *)(block + 1);
    block->type = CLT_BLOCK_HEADER;
    header->version = version;
    header->size = CLT_LEDGER_BLOCK_SIZE;
    heap_next = UNITS(sizeof *block + sizeof *header);
    heap_end = UNITS(CLT_LEDGER_BLOCK_SIZE);
    (void)clt_exchange(clt_ledger, header);
    clt_ledger_note_gap(clt_load_ordered(stand_in.gaps));
    describe_process(header);
    clt_store_release(header->magic, CLT_LEDGER_MAGIC);
    return true;
}

bool clt_ledger_open(uint32_t version)
{
    return open_ledger(version, !clt_is_sandboxed());
}

bool clt_ledger_open_private(uint32_t version)
{
    struct interned *entry = blobs;
    HASH_CLEAR(hh, blobs);
    for (struct interned *next; entry; entry = next) {
        next = entry->hh.next;
        clt_free(entry);
    }
    clt_ledger_abandon(0);
    return open_ledger(version, false);
}

void clt_ledger_select(struct clt_ledger_header *header)
{
    header->size = clt_ledger->size;
    clt_ledger = header;
}

void clt_ledger_abandon(uint32_t inherited_gaps)
{
    /* Another thread of the parent may have been changing the table, so it is not even freed. */
    lock = (struct clt_mutex){0};
    blobs = NULL;
    heap_next = heap_end = 0;
    uint32_t gaps = clt_load(clt_ledger->gaps) & inherited_gaps;
    stand_in = (struct clt_ledger_header){.gaps = gaps};
    clt_ledger = &stand_in;
    clt_ledger_serial++;
    clt_ledger_file_abandon();
}
