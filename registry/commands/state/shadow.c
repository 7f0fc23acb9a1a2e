/* A table of two levels, by the place of a record in the ledger. */
#include "registry/commands/state/shadow.h"

#include "registry/commands/state/guard.h"

#define LEAVES (CLT_LEDGER_MAX_SIZE / sizeof(struct clt_record) / CLT_LEAF_SLOTS + 1)

struct clt_shadow_slot **clt_shadow_leaves;

static void after_fork(void)
{
    clt_shadow_leaves = NULL;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static CLT_COLD struct clt_shadow_slot *make(clt_object_id id)
{
    if (!clt_shadow_leaves &&
        !(clt_shadow_leaves = clt_guard_alloc(LEAVES * sizeof(struct clt_shadow_slot *))))
        return NULL;
    clt_shadow_leaves[clt_shadow_place(id) / CLT_LEAF_SLOTS] =
        clt_guard_alloc(CLT_LEAF_SLOTS * sizeof(struct clt_shadow_slot));
    return clt_shadow_slot(id);
}

void clt_shadow_set(clt_object_id id, void *shadow, clt_shadow_drop drop)
{
    struct clt_shadow_slot *slot = id ? clt_shadow_slot(id) : NULL;
    if (!id || (!slot && !(slot = make(id)))) {
        drop(shadow);
        return;
    }
    struct clt_shadow_slot old = *slot;
    *slot = (struct clt_shadow_slot){id, shadow, drop};
    if (old.drop)
        old.drop(old.shadow);
}

clt_object_id clt_id_of_ancestor(clt_object_id id, clt_kind kind)
{
    clt_ref ref = id && clt_id_is_live(id) ? clt_record_ancestor(clt_id_ref(id), kind) : 0;
    return ref ? clt_id_make(ref, clt_load(clt_record_at(ref)->state)) : 0;
}

static void drop_doubt(void *shadow)
{
    (void)shadow;
}

void clt_shadow_doubt(clt_object_id id)
{
    static char doubt;
    clt_shadow_set(clt_id_of_ancestor(id, CLT_CONTEXT), &doubt, drop_doubt);
}

bool clt_shadow_is_doubted(clt_object_id context)
{
    return clt_shadow_of(context, drop_doubt);
}
