/* Mappings: records under a key made of the mapped object and the pointer. */
#include "registry/lifetime/mapping.h"

#include "registry/checks/verdict.h"
#include "registry/lifetime/lifetime.h"

static uint64_t scramble(uint64_t word)
{
    word = (word ^ word >> 32) * UINT64_C(0xd6e8feb86659fd93);
    word = (word ^ word >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return word ^ word >> 32;
}

/* The top bit keeps it from being 0. Two keys, or a key and a handle, agree once in 2^63. */
uint64_t clt_mapping_key(uint64_t object, uint64_t pointer)
{
    return scramble(scramble(object) ^ pointer) | UINT64_C(1) << 63;
}

void clt_track_map(struct clt_call call, const void *object, const void *pointer, uint64_t bytes)
{
    struct clt_entry mapped = clt_index_find_live(object);
    if (!mapped.record || !pointer)
        return;
    clt_lifetime_create(
        call, &(struct clt_birth){
                  .kind = CLT_MAPPING,
                  .key = clt_mapping_key(clt_id_make(mapped.ref, mapped.state), (uintptr_t)pointer),
                  .parent = object,
                  .bytes = bytes,
                  .detail = (uintptr_t)pointer,
              });
}

struct clt_release_ticket clt_track_unmap_begin(struct clt_call call, const void *object,
                                                const void *pointer)
{
    struct clt_release_ticket ticket = {.step = CLT_RELEASE_UNTRACKED};
    struct clt_entry mapped = clt_index_find_live(object);
    if (!mapped.record || !pointer)
        return ticket;
    uint64_t key = clt_mapping_key(clt_id_make(mapped.ref, mapped.state), (uintptr_t)pointer);
    /* A pointer never mapped is the driver's to reject, and fine-grained SVM needs no map at all.
     */
    if (!clt_lifetime_release(call, key, CLT_TYPE_MAPPING, &ticket) && object != pointer &&
        clt_index_find(key).record && !clt_check_release(call, key, CLT_TYPE_MAPPING))
        ticket.step = CLT_RELEASE_REFUSED;
    return ticket;
}

void clt_mapping_drop(struct clt_thread_state *self, uint64_t allocation)
{
    uint64_t pointer = clt_load(clt_id_record(allocation)->handle);
    struct clt_entry mapping = clt_index_find(clt_mapping_key(allocation, pointer));
    if (mapping.record)
        clt_lifetime_retire(self, clt_id_make(mapping.ref, mapping.state));
}
