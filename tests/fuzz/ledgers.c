/*
 * Fuzzes the reader of ledgers, and every writer on what it reads.
 *
 * To keep inputs small, each slice of one is the start of a block whose rest is zeroes.
 */
#include "tests/fuzz/support/outputs.h"

#define SLICE 2048
#define BLOCKS 3

static void read_ledger(struct clt_reader *reader)
{
    struct clt_live_counts counts = clt_live_counts_take(reader);
    for (size_t index = 0; index < counts.site_count; index++)
        require(counts.sites[index].kind < CLT_KIND_COUNT, "a kind is impossible");
    clt_live_counts_free(&counts);

    struct clt_report *report = clt_report_new(false, NULL);
    clt_report_add_ledger(report, reader,
                          clt_reader_header(reader).exited ? CLT_END_EXIT : CLT_END_ABRUPT);
    check_outputs(report);
    clt_report_free(report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *ledger = clt_xcalloc(BLOCKS, CLT_LEDGER_BLOCK_SIZE);
    for (size_t block = 0; block < BLOCKS && block * SLICE < size; block++) {
        size_t left = size - block * SLICE;
        memcpy(ledger + block * CLT_LEDGER_BLOCK_SIZE, data + block * SLICE,
               left < SLICE ? left : SLICE);
    }
    /* So that the corpus outlasts a change of version. */
    ((struct clt_ledger_header *)(ledger + sizeof(struct clt_block)))->version = CLT_LEDGER_VERSION;

    const char *why;
    struct clt_reader *reader =
        clt_reader_open_memory(ledger, BLOCKS * CLT_LEDGER_BLOCK_SIZE, &why);
    if (reader)
        read_ledger(reader);
    clt_reader_close(reader);
    free(ledger);
    clt_backtrace_forget_all();
    return 0;
}
