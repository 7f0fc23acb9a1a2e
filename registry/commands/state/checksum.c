/* The kernel does the reading, so a page that is gone gives an error and no fault. */
#include "registry/commands/state/checksum.h"

#include <errno.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "core/sandbox.h"
#include "registry/store/mapping_key.h"

#define PIECES 16
#define PIECE_BYTES ((size_t)1024)

/* Number `index` of `count` places that are spread evenly from 0 to `last`. */
static size_t spread(size_t last, size_t index, size_t count)
{
    return index + 1 == count ? last : last / (count - 1) * index;
}

/* All of a short range. Else pieces from its first byte to its last. */
static size_t choose_pieces(const struct clt_rows *rows, struct iovec pieces[PIECES])
{
    size_t row_count = rows->height * rows->depth;
    if (row_count == 1 && rows->size <= PIECES * PIECE_BYTES) {
        pieces[0] = (struct iovec){(void *)rows->offset, rows->size};
        return 1;
    }
    size_t count = row_count > 1 && row_count < PIECES ? row_count : PIECES;
    size_t length = rows->width < PIECE_BYTES ? rows->width : PIECE_BYTES;
    for (size_t i = 0; i < count; i++) {
        size_t row = clt_rows_start(rows, spread(row_count - 1, i, count));
        pieces[i] = (struct iovec){(void *)(row + spread(rows->width - length, i, count)), length};
    }
    return count;
}

enum clt_sample_result clt_checksum(const struct clt_rows *rows, uint64_t *sum)
{
    static uint64_t words[PIECES * PIECE_BYTES / sizeof(uint64_t)];
    if (clt_is_sandboxed())
        return CLT_SAMPLE_REFUSED;
    struct iovec pieces[PIECES];
    size_t count = choose_pieces(rows, pieces);
    struct iovec copy = {words, count * pieces[0].iov_len};
    size_t word_count = (copy.iov_len + sizeof *words - 1) / sizeof *words;
    words[word_count - 1] = 0;

    /* A bare system call, since a sanitizer would judge the memory itself. */
    int saved_errno = errno;
    long size = syscall(SYS_process_vm_readv, (long)gettid(), &copy, 1L, pieces, count, 0L);
    bool is_refused = size < 0 && errno != EFAULT;
    errno = saved_errno;
    if (size != (long)copy.iov_len)
        return is_refused ? CLT_SAMPLE_REFUSED : CLT_SAMPLE_GONE;
    *sum = 0;
    for (size_t i = 0; i < word_count; i++)
        *sum += clt_mapping_scramble(words[i] + i * UINT64_C(0x9e3779b97f4a7c15));
    return CLT_SAMPLE_READ;
}
