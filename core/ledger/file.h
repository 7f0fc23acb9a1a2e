/* The ledger's memory: a memfd, mapped piece by piece. */
#ifndef CLT_CORE_LEDGER_FILE_H
#define CLT_CORE_LEDGER_FILE_H

#include <stddef.h>

#include "core/atomic.h"
#include "core/ledger/layout.h"

/* The mapping is not contiguous, so that it takes address space only as it grows. */
#define CLT_LEDGER_SEGMENT_BITS 16
extern CLT_HIDDEN char *clt_ledger_segments[];

static inline void *clt_ledger_at(clt_ref ref)
{
    return clt_load(clt_ledger_segments[ref >> CLT_LEDGER_SEGMENT_BITS]) +
           (size_t)(ref & ((1u << CLT_LEDGER_SEGMENT_BITS) - 1)) * CLT_LEDGER_UNIT;
}

/* The ledger's own descriptor; -1 if it is private, or the program has closed that. */
int clt_ledger_file_descriptor(void);

/* The most that a file may hold: going past RLIMIT_FSIZE would kill the process. */
uint64_t clt_ledger_file_limit(void);

/* A new memfd of `size` bytes that a reader accepts, numbered `lowest` or more if it can; or -1. */
int clt_ledger_file_new(uint64_t size, int lowest);

/* The rest is for ledger.c alone, under its lock. */

/* Makes the memfd if `is_shared` and the system allows it. Otherwise the memory is private. */
void clt_ledger_file_create(bool is_shared);

/* Maps and commits the block at `offset`, which follows the last one. False if it cannot. */
bool clt_ledger_file_add_block(uint64_t offset);

/* Puts private zeroes in place of the mapping, and closes the descriptor. */
void clt_ledger_file_abandon(void);

#endif
