/* Buffers and images that use memory of the program: host-overlap, and SVM freed under one. */
#ifndef CLT_REGISTRY_COMMANDS_FINDINGS_HOSTED_H
#define CLT_REGISTRY_COMMANDS_FINDINGS_HOSTED_H

#include "registry/commands/state/memory.h"

void clt_hosted_add(struct clt_memory *memory, struct clt_range host);

/* Whether a command on some buffer could change this host memory. */
bool clt_hosted_overlap(struct clt_range host);

/* Notes two of a command's footprints whose buffers share host memory. */
void clt_hosted_judge(const struct clt_footprint *footprints, size_t length,
                      const struct clt_enqueued *by);

/* Judges the host's `free` of an allocation by the buffers on it. */
void clt_hosted_judge_free(const struct clt_footprint *free);

#endif
