/* The writer's side of the ledger: making it, growing it and allocating in it. */
#ifndef CLT_CORE_LEDGER_LEDGER_H
#define CLT_CORE_LEDGER_LEDGER_H

#include "core/ledger/file.h"

/* Never NULL: before the ledger is open, and if it cannot be, this is a private stand-in. */
extern CLT_HIDDEN struct clt_ledger_header *clt_ledger;

/*
 * Makes this process's ledger and fills its header. Where the system refuses a memfd, the ledger
 * is in private memory. Returns false when there is no memory at all. Not thread-safe.
 */
bool clt_ledger_open(uint32_t version);

/* As clt_ledger_open, in private memory and in place of any earlier ledger. */
bool clt_ledger_open_private(uint32_t version);

/*
 * Makes `header` the one that gets new sites and gaps. With a header for each, several processes
 * can be described in one private ledger, where no two have the same ref. Not thread-safe.
 */
void clt_ledger_select(struct clt_ledger_header *header);

/*
 * Lets go of the ledger without writing to it, as a forked child must. Its addresses stay mapped,
 * as zeroes, for a call that was under way. The interning tables start again. Not thread-safe.
 */
void clt_ledger_abandon(uint32_t inherited_gaps);

/* Counts the ledgers abandoned, so that a cache of refs can tell that they are void. */
extern CLT_HIDDEN unsigned clt_ledger_serial;

void clt_ledger_note_gap(uint32_t gap);
void clt_ledger_clear_gap(uint32_t gap);

/* These are thread-safe and give zeroed memory, or else 0 after noting CLT_LEDGER_GAP_MEMORY. */
clt_ref clt_ledger_new_block(enum clt_block_type type);
clt_ref clt_ledger_alloc(size_t size);
/* As clt_ledger_alloc, on cache lines that it shares with nothing. */
clt_ref clt_ledger_alloc_lines(size_t size);
/* The one blob with these bytes, cut to CLT_BLOB_MAX. */
clt_ref clt_ledger_intern(const void *bytes, size_t length);

#define CLT_BLOB_MAX 16384

/* The text of a blob, or NULL for ref 0. */
static inline const char *clt_ledger_text(clt_ref blob)
{
    return blob ? ((const struct clt_ledger_blob *)clt_ledger_at(blob))->bytes : NULL;
}

#endif
