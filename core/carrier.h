/*
 * A carrier is a shared object with no code and no symbols, which needs two others. Opening it
 * loads both into one scope, and a lookup through it searches them in order.
 */
#ifndef CLT_CORE_CARRIER_H
#define CLT_CORE_CARRIER_H

#include <stddef.h>
#include <stdint.h>

/* The fields of an Elf64_Verdef. */
struct clt_symbol_version {
    const char *name;
    uint32_t hash;
    uint16_t flags;
    uint16_t index;
};

struct clt_carrier {
    const char *needed[2];
    const char *soname; /* or NULL */
    /* Those that it claims to define. A program checks for them by file, but finds symbols
     * anywhere. */
    const struct clt_symbol_version *versions;
    size_t version_count;
};

size_t clt_carrier_size(const struct clt_carrier *carrier);

/* `bytes` is memory of that size, aligned as malloc's is. */
void clt_carrier_fill(void *bytes, const struct clt_carrier *carrier);

#endif
