/* mapped-use: a command or a second map conflicts with a mapping that is open. */
#ifndef CLT_REGISTRY_COMMANDS_FINDINGS_MAPPINGS_H
#define CLT_REGISTRY_COMMANDS_FINDINGS_MAPPINGS_H

#include "registry/commands/state/memory.h"

/*
 * At the enqueueing of a map of `object` that returned `host.from`: gives its footprint a mapping.
 * `host.to` may lie too far.
 */
void clt_mappings_begin(struct clt_footprint *map, clt_object_id object, struct clt_range host);

/* The host memory of the mappings at `pointer`, which is empty if there is none. */
struct clt_range clt_mappings_at(clt_object_id object, const void *pointer);

/* At the enqueueing of an unmap: fills in its footprint. False if it ends no mapping. */
bool clt_mappings_end(struct clt_footprint *unmap, clt_object_id object, const void *pointer);

/* Judges a footprint when its command's turn comes, and opens or closes its mapping. */
void clt_mappings_judge(const struct clt_footprint *footprint, const struct clt_enqueued *by);
/* Instead of that, for a command that was terminated. */
void clt_mappings_skip(const struct clt_footprint *footprint);

/* Whether a map that nobody has waited for, or an unmap, may yet change this host memory. */
bool clt_mappings_may_change(struct clt_range host);

#endif
