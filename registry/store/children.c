/* Families, and the lists of children. */
#include "registry/store/children.h"

#include <pthread.h>

#include "core/alloc.h"

#define LIST_LOCK_BITS 8
#define SHARD_UNITS (sizeof(struct clt_shard) / CLT_LEDGER_UNIT)

_Static_assert(CLT_LEDGER_MAX_SIZE / CLT_LEDGER_UNIT <= CLT_LIST_OF_FAMILY,
               "the flag must be above every ref");

/* A list's lock covers its head and the `previous` and `next` of its members. */
static struct {
    pthread_mutex_t lock;
} __attribute__((aligned(64))) list_locks[1 << LIST_LOCK_BITS];

static pthread_mutex_t free_lock = PTHREAD_MUTEX_INITIALIZER;
static clt_ref free_families;

clt_ref clt_family_new(void)
{
    pthread_mutex_lock(&free_lock);
    clt_ref ref = free_families;
    if (ref)
        free_families = ((struct clt_family *)clt_ledger_at(ref))->next_free;
    pthread_mutex_unlock(&free_lock);
    return ref ? ref : clt_ledger_alloc_lines(sizeof(struct clt_family));
}

void clt_family_free(clt_ref family)
{
    pthread_mutex_lock(&free_lock);
    ((struct clt_family *)clt_ledger_at(family))->next_free = free_families;
    free_families = family;
    pthread_mutex_unlock(&free_lock);
}

bool clt_family_recall(const struct clt_thread_state *self, struct clt_memo *memo, clt_ref parent)
{
    if (!parent || self->shard >= CLT_OWN_SHARDS)
        return false;
    const struct clt_record *record = clt_record_at(parent);
    uint64_t state = clt_load_acquire(record->state);
    struct clt_memo found = {
        .handle = (const void *)(uintptr_t)clt_load_acquire(record->handle),
        .record = record,
        .ref = parent,
        .family = clt_family_of(record),
        .mark = clt_memo_mark(state),
    };
    if (!found.family || clt_state_phase(state) != CLT_PHASE_HELD || !clt_memo_is_current(&found))
        return false;
    struct clt_family *family = clt_ledger_at(found.family);
    if (!(clt_load(family->used) >> self->shard & 1))
        clt_set_bits(family->used, UINT64_C(1) << self->shard);
    found.data = &family->shards[self->shard];
    *memo = found;
    return true;
}

bool clt_family_is_empty(clt_ref ref)
{
    const struct clt_family *family = clt_ledger_at(ref);
    /* Deaths first: each one that is seen then has its birth seen too, so equality is a true zero.
     */
    uint64_t died = 0;
    for (uint64_t used = clt_load_ordered(family->used); used; used &= used - 1)
        died += clt_load_acquire(family->shards[__builtin_ctzll(used)].died);
    uint64_t born = 0;
    for (uint64_t used = clt_load_ordered(family->used); used; used &= used - 1)
        born += clt_load_acquire(family->shards[__builtin_ctzll(used)].born);
    return born == died;
}

void clt_family_synchronize(const struct clt_thread_state *self, clt_ref ref)
{
    const struct clt_family *family = clt_ledger_at(ref);
    uint64_t plain = ((UINT64_C(1) << CLT_OWN_SHARDS) - 1) & ~(UINT64_C(1) << self->shard);
    if (clt_load_ordered(family->used) & plain)
        clt_fence_heavy();
}

static pthread_mutex_t *lock_list(uint32_t list)
{
    pthread_mutex_t *lock = &list_locks[clt_index_hash(list) >> (64 - LIST_LOCK_BITS)].lock;
    pthread_mutex_lock(lock);
    return lock;
}

static clt_ref *head_of(uint32_t list)
{
    if (list & CLT_LIST_OF_FAMILY)
        return &((struct clt_shard *)clt_ledger_at(list - CLT_LIST_OF_FAMILY))->first_child;
    return &clt_record_at(list)->first_child;
}

static uint32_t shard_list(clt_ref family, unsigned shard)
{
    return CLT_LIST_OF_FAMILY + family + shard * (uint32_t)SHARD_UNITS;
}

void clt_family_unlist(clt_ref child)
{
    struct clt_record *record = clt_record_at(child);
    if (!record->list)
        return;
    pthread_mutex_t *lock = lock_list(record->list);
    if (record->next)
        clt_record_at(record->next)->previous = record->previous;
    if (record->previous)
        clt_record_at(record->previous)->next = record->next;
    else
        *head_of(record->list) = record->next;
    pthread_mutex_unlock(lock);
    record->list = 0;
}

void clt_family_relist(const struct clt_thread_state *self, clt_ref child, clt_ref parent,
                       clt_ref family)
{
    clt_family_unlist(child);
    struct clt_record *record = clt_record_at(child);
    record->list = family ? shard_list(family, self->shard) : parent;
    pthread_mutex_t *lock = lock_list(record->list);
    clt_ref *head = head_of(record->list);
    record->previous = 0;
    record->next = *head;
    if (*head)
        clt_record_at(*head)->previous = child;
    *head = child;
    pthread_mutex_unlock(lock);
}

/* Not a utarray, which cannot go on once memory has run out. */
struct harvest {
    uint64_t *children;
    size_t count;
    size_t capacity;
};

static bool append(struct harvest *harvest, uint64_t child)
{
    if (harvest->count == harvest->capacity) {
        size_t capacity = harvest->capacity ? harvest->capacity * 2 : 16;
        uint64_t *larger = clt_realloc(harvest->children, capacity * sizeof *larger);
        if (!larger)
            return false;
        harvest->children = larger;
        harvest->capacity = capacity;
    }
    harvest->children[harvest->count++] = child;
    return true;
}

static bool gather(uint32_t list, clt_ref parent, struct harvest *harvest)
{
    bool fits = true;
    pthread_mutex_t *lock = lock_list(list);
    for (clt_ref ref = *head_of(list); ref && fits; ref = clt_record_at(ref)->next) {
        const struct clt_record *record = clt_record_at(ref);
        uint64_t state = clt_load_acquire(record->state);
        if (clt_state_is_live(state) && clt_load(record->parent) == parent)
            fits = append(harvest, clt_id_make(ref, state));
    }
    pthread_mutex_unlock(lock);
    return fits;
}

/* Whether the parent is live, with its family in `*family`. */
static bool read_family(uint64_t parent, clt_ref *family)
{
    const struct clt_record *record = clt_id_record(parent);
    uint64_t before = clt_load_acquire(record->state);
    *family = clt_family_of(record);
    uint64_t after = clt_load(record->state);
    return clt_id_matches(parent, before) && clt_state_is_live(before) &&
           clt_id_matches(parent, after) && clt_state_is_live(after);
}

bool clt_family_children(uint64_t parent, uint64_t **children, size_t *count)
{
    struct harvest harvest = {0};
    clt_ref ref = clt_id_ref(parent);
    clt_ref family;
    bool fits = true;
    bool live = read_family(parent, &family);
    if (live && family && !clt_family_is_empty(family)) {
        const struct clt_family *counts = clt_ledger_at(family);
        for (uint64_t used = clt_load(counts->used); used && fits; used &= used - 1)
            fits = gather(shard_list(family, (unsigned)__builtin_ctzll(used)), ref, &harvest);
    } else if (live && !family && clt_load(clt_record_at(ref)->dependents)) {
        fits = gather(ref, ref, &harvest);
    }
    /* If the parent died meanwhile, these may be the children of the next object in its record. */
    if (!fits || !read_family(parent, &family)) {
        clt_free(harvest.children);
        harvest = (struct harvest){0};
    }
    *children = harvest.children;
    *count = harvest.count;
    return fits;
}

void clt_family_after_fork(void)
{
    for (size_t i = 0; i < sizeof list_locks / sizeof *list_locks; i++)
        pthread_mutex_init(&list_locks[i].lock, NULL);
    pthread_mutex_init(&free_lock, NULL);
    free_families = 0;
}
