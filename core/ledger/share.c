/* Hands the ledger to a reader in another process. */
#include "core/ledger/share.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/ledger/ledger.h"
#include "core/sandbox.h"

static bool copy_to(int file, uint64_t size)
{
    if (size == 0 || size > clt_ledger_file_limit())
        return false;
    for (uint64_t done = 0; done < size; done += CLT_LEDGER_BLOCK_SIZE) {
        const void *block = clt_ledger_at((clt_ref)(done / CLT_LEDGER_UNIT));
        if (write(file, block, CLT_LEDGER_BLOCK_SIZE) != CLT_LEDGER_BLOCK_SIZE)
            return false;
    }
    return true;
}

bool clt_ledger_copy_to(int file)
{
    return copy_to(file, clt_load_acquire(clt_ledger->size));
}

static int temporary_file(void)
{
    int low = open(P_tmpdir, O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (low < 0 || low > STDERR_FILENO)
        return low;
    int file = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(low);
    return file;
}

struct clt_shared_ledger clt_ledger_share(bool needs_seals)
{
    int file = clt_ledger_file_descriptor();
    if (file >= 0)
        return (struct clt_shared_ledger){file, true};

    uint64_t size = clt_load_acquire(clt_ledger->size);
    if (size <= clt_ledger_file_limit() && !clt_is_sandboxed())
        file = clt_ledger_file_new(size, STDERR_FILENO + 1);
    if (file < 0 && !needs_seals)
        file = temporary_file();
    if (file >= 0 && !copy_to(file, size)) {
        close(file);
        file = -1;
    }
    return (struct clt_shared_ledger){file, false};
}

void clt_ledger_unshare(struct clt_shared_ledger shared)
{
    if (shared.descriptor >= 0 && !shared.is_live)
        close(shared.descriptor);
}
