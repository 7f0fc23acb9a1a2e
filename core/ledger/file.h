/* The memory behind the ledger: a memfd, mapped piece by piece. For ledger.c alone, under its lock.
 */
#ifndef CLT_CORE_LEDGER_FILE_H
#define CLT_CORE_LEDGER_FILE_H

#include <stdbool.h>
#include <stdint.h>

/* Makes the memfd, or settles for private memory. */
void clt_ledger_file_create(void);

/* Maps and commits the block at `offset`, which follows the last one. False if it cannot. */
bool clt_ledger_file_add_block(uint64_t offset);

/* Puts private zeroes in place of the mapping, and closes the descriptor. */
void clt_ledger_file_abandon(void);

#endif
