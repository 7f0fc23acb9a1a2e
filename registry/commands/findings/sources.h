/* host-changed: the source of a non-blocking write changed before any wait for it. */
#ifndef CLT_REGISTRY_COMMANDS_FINDINGS_SOURCES_H
#define CLT_REGISTRY_COMMANDS_FINDINGS_SOURCES_H

#include "registry/commands/state/memory.h"

/* At the enqueueing: takes a checksum, unless some command may still change the memory. */
void clt_sources_watch(const struct clt_footprint *footprint, const struct clt_enqueued *by);

/* The host is about to count commands as ended that may not be. Later checksums may then be wrong.
 */
void clt_sources_expect_guess(void);

/* The command has had its turn. Without a stamp it was terminated. */
void clt_sources_date(const struct clt_enqueued *by);

/* Checks and forgets those that the host has now waited for, at `site`. */
void clt_sources_settle(clt_ref site);

/* The same for those in memory that the command at `site` is about to write or take away. */
void clt_sources_yield(struct clt_range host, clt_ref site);
/* The same for all that a command's footprints write. */
void clt_sources_yield_to(const struct clt_footprint *footprints, size_t length, clt_ref site);

#endif
