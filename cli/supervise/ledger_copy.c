/* Reads a ledger from an ordinary file. */
#include "cli/supervise/ledger_copy.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/support/xalloc.h"

static char *bytes;
static struct clt_ledger_header *header;

static void *address_of(clt_ref ref)
{
    return bytes + (size_t)ref * CLT_LEDGER_UNIT;
}

struct clt_reader *clt_ledger_copy_open(int file, const char **why)
{
    static const struct clt_ledger_memory memory = {&header, address_of, NULL};
    *why = "it is cut short";
    struct stat status;
    if (fstat(file, &status) != 0 || status.st_size < CLT_LEDGER_BLOCK_SIZE ||
        (uint64_t)status.st_size > CLT_LEDGER_MAX_SIZE)
        return NULL;
    size_t size = (size_t)status.st_size;
    free(bytes);
    bytes = clt_xcheck(malloc(size));
    for (size_t done = 0; done < size;) {
        ssize_t more = pread(file, bytes + done, size - done, (off_t)done);
        if (more <= 0)
            return NULL;
        done += (size_t)more;
    }
    header = (struct clt_ledger_header *)(bytes + sizeof(struct clt_block));
    header->size = size;
    return clt_reader_open_memory(&memory, why);
}
