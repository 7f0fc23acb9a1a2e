/* The FNV-1a hash. It does not matter how the bytes are cut into calls. Users store its results. */
#ifndef CLT_CORE_FNV_H
#define CLT_CORE_FNV_H

#include <stddef.h>
#include <stdint.h>

#define CLT_FNV_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t clt_fnv(uint64_t hash, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

#endif
