/* race: two commands use the same bytes, one writes them, and nothing orders the two. */
#ifndef CLT_REGISTRY_COMMANDS_FINDINGS_RACES_H
#define CLT_REGISTRY_COMMANDS_FINDINGS_RACES_H

#include "registry/commands/state/memory.h"

/*
 * Judges a footprint of the command `by`, which comes after all of `clock`, against its memory's
 * history. Unless `by` has no stamp, since it has ended, the footprint joins that history.
 */
void clt_races_judge(const struct clt_footprint *footprint, const struct clt_enqueued *by,
                     const struct clt_clock *clock);

/* This host memory is being unmapped, so its addresses may soon be another mapping's. */
void clt_races_doubt_host(struct clt_range host);

#endif
