/* A table of two levels, by the place of a record in the ledger. */
#include "registry/commands/shadow.h"

#include "registry/commands/guard.h"

#define REFS_PER_RECORD (sizeof(struct clt_record) / CLT_LEDGER_UNIT)
#define LEAF_SLOTS 4096
#define LEAVES (CLT_LEDGER_MAX_SIZE / sizeof(struct clt_record) / LEAF_SLOTS + 1)

struct slot {
    clt_object_id id;
    void *shadow;
    clt_shadow_drop drop;
};

static struct slot **leaves;

static void after_fork(void)
{
    leaves = NULL;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static inline struct slot *find(clt_object_id id)
{
    size_t place = clt_id_ref(id) / REFS_PER_RECORD;
    struct slot *leaf = leaves ? leaves[place / LEAF_SLOTS] : NULL;
    return leaf ? &leaf[place % LEAF_SLOTS] : NULL;
}

static CLT_COLD struct slot *make(clt_object_id id)
{
    if (!leaves && !(leaves = clt_guard_alloc(LEAVES * sizeof(struct slot *))))
        return NULL;
    leaves[clt_id_ref(id) / REFS_PER_RECORD / LEAF_SLOTS] =
        clt_guard_alloc(LEAF_SLOTS * sizeof(struct slot));
    return find(id);
}

void clt_shadow_set(clt_object_id id, void *shadow, clt_shadow_drop drop)
{
    struct slot *slot = id ? find(id) : NULL;
    if (!id || (!slot && !(slot = make(id)))) {
        drop(shadow);
        return;
    }
    struct slot old = *slot;
    *slot = (struct slot){id, shadow, drop};
    if (old.drop)
        old.drop(old.shadow);
}

void *clt_shadow_of(clt_object_id id, clt_shadow_drop drop)
{
    const struct slot *slot = find(id);
    return slot && slot->id == id && slot->drop == drop ? slot->shadow : NULL;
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
