/* The ledger's memory: a memfd, mapped piece by piece. For ledger.c alone, under its lock. */
#ifndef CLT_CORE_LEDGER_FILE_H
#define CLT_CORE_LEDGER_FILE_H

#include <stdbool.h>
#include <stdint.h>

/* Makes the memfd if `is_shared` and the system allows it. Otherwise the memory is private. */
void clt_ledger_file_create(bool is_shared);

/* Maps and commits the block at `offset`, which follows the last one. False if it cannot. */
bool clt_ledger_file_add_block(uint64_t offset);

/* Puts private zeroes in place of the mapping, and closes the descriptor. */
void clt_ledger_file_abandon(void);

#endif
