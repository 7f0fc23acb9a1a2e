/* Hands the ledger to a reader in another process. Nothing here allocates or takes a lock. */
#ifndef CLT_CORE_LEDGER_SHARE_H
#define CLT_CORE_LEDGER_SHARE_H

#include <stdbool.h>

struct clt_shared_ledger {
    int descriptor; /* above the standard ones, or -1 */
    bool is_live;   /* it shows later writes. Otherwise it is a copy */
};

/*
 * A copy is made if the ledger is private, or the program has closed its descriptor. Unless it
 * `needs_seals`, that may be a temporary file and no memfd.
 */
struct clt_shared_ledger clt_ledger_share(bool needs_seals);
void clt_ledger_unshare(struct clt_shared_ledger shared);

/* Writes a copy to an empty file. */
bool clt_ledger_copy_to(int file);

#endif
