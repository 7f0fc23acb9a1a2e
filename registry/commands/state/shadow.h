/*
 * What the check keeps beside an object: its shadow. That lasts until another object with a shadow
 * takes the same record, so memory follows the records and no release needs a hook.
 */
#ifndef CLT_REGISTRY_COMMANDS_STATE_SHADOW_H
#define CLT_REGISTRY_COMMANDS_STATE_SHADOW_H

#include "registry/store/state.h"

typedef void (*clt_shadow_drop)(void *shadow);

#define CLT_LEAF_SLOTS 4096

extern CLT_HIDDEN struct clt_shadow_slot {
    clt_object_id id;
    void *shadow;
    clt_shadow_drop drop;
} **clt_shadow_leaves;

static inline size_t clt_shadow_place(clt_object_id id)
{
    return clt_id_ref(id) / (sizeof(struct clt_record) / CLT_LEDGER_UNIT);
}

static inline struct clt_shadow_slot *clt_shadow_slot(clt_object_id id)
{
    size_t place = clt_shadow_place(id);
    struct clt_shadow_slot *leaf =
        clt_shadow_leaves ? clt_shadow_leaves[place / CLT_LEAF_SLOTS] : NULL;
    return leaf ? &leaf[place % CLT_LEAF_SLOTS] : NULL;
}

/* Gives `id`, which may be 0, its shadow. `drop` is called when that ends, at once if it must. */
void clt_shadow_set(clt_object_id id, void *shadow, clt_shadow_drop drop);

/* The shadow, if it was set with this `drop`, which thus stands for its type. Else NULL. */
static inline void *clt_shadow_of(clt_object_id id, clt_shadow_drop drop)
{
    const struct clt_shadow_slot *slot = clt_shadow_slot(id);
    return slot && slot->id == id && slot->drop == drop ? slot->shadow : NULL;
}

/* The latest object with this handle, live or not; or 0. */
static inline clt_object_id clt_id_of_handle(const void *handle)
{
    struct clt_entry entry = clt_index_find((uintptr_t)handle);
    return entry.record ? clt_id_make(entry.ref, entry.state) : 0;
}

/* The same for the nearest record of `kind`, from a live object up. */
clt_object_id clt_id_of_ancestor(clt_object_id id, clt_kind kind);

/* Something unseen may order the commands of this object's context, so nothing there is proven. */
void clt_shadow_doubt(clt_object_id id);
bool clt_shadow_is_doubted(clt_object_id context);

#endif
