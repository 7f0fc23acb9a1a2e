/* A mapping has no handle, so its key in the index is made of its object and its pointer. */
#ifndef CLT_REGISTRY_STORE_MAPPING_KEY_H
#define CLT_REGISTRY_STORE_MAPPING_KEY_H

#include "registry/store/state.h"

static inline uint64_t clt_mapping_scramble(uint64_t word)
{
    word = (word ^ word >> 32) * UINT64_C(0xd6e8feb86659fd93);
    word = (word ^ word >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return word ^ word >> 32;
}

/* The top bit keeps it from being 0. Two keys, or a key and a handle, agree once in 2^63. */
static inline uint64_t clt_mapping_key(clt_object_id object, uint64_t pointer)
{
    return clt_mapping_scramble(clt_mapping_scramble(object) ^ pointer) | UINT64_C(1) << 63;
}

/* The same for a handle. 0 if its object is not live, or there is no pointer. */
static inline uint64_t clt_mapping_key_of(const void *handle, const void *pointer)
{
    struct clt_entry object = clt_index_find_live(handle);
    return object.record && pointer
               ? clt_mapping_key(clt_id_make(object.ref, object.state), (uintptr_t)pointer)
               : 0;
}

#endif
