/* Maps and unmaps, as the creation and the release of a child of the mapped object. */
#include "registry/lifetime/create.h"
#include "registry/lifetime/user_events.h"
#include "registry/store/mapping_key.h"

void clt_track_map(struct clt_call call, const void *object, const void *pointer, uint64_t bytes)
{
    struct clt_new_object mapping = {
        .kind = CLT_MAPPING,
        .key = clt_mapping_key_of(object, pointer),
        .parent = object,
        .bytes = bytes,
        .detail = (uintptr_t)pointer,
    };
    clt_object_id allocation = object == pointer ? clt_allocation_around(pointer).id : 0;
    if (allocation)
        clt_allocation_note_map(allocation, pointer);
    clt_lifetime_create(call, &mapping);
    struct clt_entry made = clt_index_find_live((const void *)(uintptr_t)mapping.key);
    if (made.record)
        clt_doubt_command(clt_id_make(made.ref, made.state));
}

struct clt_release_ticket clt_track_unmap_begin(struct clt_call call, const void *object,
                                                const void *pointer)
{
    uint64_t key = clt_mapping_key_of(object, pointer);
    struct clt_entry mapping = key ? clt_index_find(key) : (struct clt_entry){0};
    /* SVM may be unmapped at any place that was ever mapped, and fine-grained SVM anywhere. */
    if (!mapping.record || (object == pointer && !clt_entry_is_held(&mapping, CLT_TYPE_MAPPING)))
        return (struct clt_release_ticket){.step = CLT_RELEASE_UNTRACKED};
    return clt_track_enqueued_release_begin(call, (const void *)(uintptr_t)key, CLT_TYPE_MAPPING);
}
