/*
 * Fuzzes the reader of ledgers, and every writer on what it reads.
 *
 * To keep inputs small, each slice of one is the start of a block whose rest is zeroes.
 */
#include "report/ledger/from_ledger.h"
#include "tests/fuzz/support/outputs.h"

#define SLICE 2048
#define BLOCKS 3

/* Apart, so that a sanitizer sees a read past the end of any. */
static char *blocks[BLOCKS];

static void read_ledger(struct clt_reader *reader)
{
    struct clt_live_counts counts = clt_live_counts_take(reader);
    for (size_t index = 0; index < counts.site_count; index++)
        require(counts.sites[index].kind < CLT_KIND_COUNT, "a kind is impossible");
    clt_live_counts_free(&counts);

    struct clt_report *report = clt_report_new(NULL, NULL);
    clt_report_add_ledger(report, reader,
                          clt_reader_header(reader).exited ? CLT_END_EXIT : CLT_END_ABRUPT);
    check_outputs(report);
    clt_report_free(report);
}

static void *item_at(clt_ref ref)
{
    size_t offset = (size_t)ref * CLT_LEDGER_UNIT;
    require(offset / CLT_LEDGER_BLOCK_SIZE < BLOCKS, "a ref past the end is followed");
    return blocks[offset / CLT_LEDGER_BLOCK_SIZE] + offset % CLT_LEDGER_BLOCK_SIZE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t block = 0; block < BLOCKS; block++) {
        size_t left = size > block * SLICE ? size - block * SLICE : 0;
        blocks[block] = clt_xcalloc(1, CLT_LEDGER_BLOCK_SIZE);
        if (left)
            memcpy(blocks[block], data + block * SLICE, left < SLICE ? left : SLICE);
    }
    struct clt_ledger_header *header = (void *)(blocks[0] + sizeof(struct clt_block));
    header->size = BLOCKS * CLT_LEDGER_BLOCK_SIZE;
    /* So that the corpus outlasts a change of version. */
    header->version = CLT_LEDGER_VERSION;

    const char *why;
    const struct clt_ledger_memory memory = {&header, item_at, NULL};
    struct clt_reader *reader = clt_reader_open_memory(&memory, &why);
    if (reader)
        read_ledger(reader);
    clt_reader_close(reader);
    for (size_t block = 0; block < BLOCKS; block++)
        free(blocks[block]);
    clt_backtrace_forget_all();
    return 0;
}
