/* A checksum of a bounded sample of host memory that may be gone. */
#ifndef CLT_REGISTRY_COMMANDS_STATE_CHECKSUM_H
#define CLT_REGISTRY_COMMANDS_STATE_CHECKSUM_H

#include "registry/commands/state/overlap.h"

enum clt_sample_result {
    CLT_SAMPLE_READ,
    CLT_SAMPLE_GONE,
    CLT_SAMPLE_REFUSED, /* the system does not allow the reading */
};

/* For the holder of the lock. It keeps errno. */
enum clt_sample_result clt_checksum(const struct clt_rows *rows, uint64_t *sum);

#endif
