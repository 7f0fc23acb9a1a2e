/* The counters of shared parents, and the lists of children. */
#include "registry/store/children.h"

#include "core/lock.h"
#include <string.h>

#include "core/alloc.h"
#include "core/fork.h"

#define LIST_LOCK_BITS 8
#define COUNTER_UNITS (sizeof(struct clt_child_counter) / CLT_LEDGER_UNIT)

_Static_assert(CLT_LEDGER_MAX_SIZE / CLT_LEDGER_UNIT <= CLT_LIST_OF_COUNTER,
               "the flag must be above every ref");

/* A list's lock covers its head and the `previous` and `next` of its members. */
static struct {
    struct clt_spinlock lock;
} __attribute__((aligned(64))) list_locks[1 << LIST_LOCK_BITS];

static struct clt_spinlock free_lock;
static clt_ref first_free;

static void after_fork(void)
{
    for (size_t i = 0; i < sizeof list_locks / sizeof *list_locks; i++)
        list_locks[i].lock = (struct clt_spinlock){0};
    free_lock = (struct clt_spinlock){0};
    first_free = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static struct clt_children *children_at(clt_ref ref)
{
    return clt_ledger_at(ref);
}

clt_ref clt_children_new(void)
{
    clt_spin_lock(&free_lock);
    clt_ref ref = first_free;
    if (ref)
        first_free = children_at(ref)->next_free;
    clt_spin_unlock(&free_lock);
    return ref ? ref : clt_ledger_alloc_lines(sizeof(struct clt_children));
}

void clt_children_free(clt_ref children)
{
    clt_spin_lock(&free_lock);
    children_at(children)->next_free = first_free;
    first_free = children;
    clt_spin_unlock(&free_lock);
}

/* --- Counting --- */

static unsigned counter_number(const struct clt_thread_state *self)
{
    uint32_t thread = self->thread->number;
    return thread < CLT_OWN_COUNTERS
               ? thread
               : CLT_OWN_COUNTERS + thread % (CLT_COUNTERS - CLT_OWN_COUNTERS);
}

void clt_children_cache_parent(const struct clt_thread_state *self,
                               struct clt_cached_parent *parent, clt_ref ref)
{
    struct clt_entry entry = {clt_record_at(ref), .ref = ref};
    do {
        entry.state = clt_load_acquire(entry.record->state);
        const void *handle = (const void *)(uintptr_t)clt_load_acquire(entry.record->handle);
        clt_kind kind = clt_load_acquire(entry.record->kind);
        bool is_built = clt_state_phase(entry.state) >= CLT_PHASE_HELD;
        *parent = (struct clt_cached_parent){
            .object = clt_cached_entry(&entry, clt_state_is_live(entry.state) ? handle : NULL),
            .children = is_built ? clt_children_of(entry.record, CLT_ALL_KINDS) : 0,
            .kind = kind,
        };
    } while (!clt_cached_is_current(&parent->object));
    if (!parent->children)
        return;
    struct clt_children *children = children_at(parent->children);
    unsigned number = counter_number(self);
    if (!(clt_load(children->used) >> number & 1))
        clt_set_bits(children->used, UINT64_C(1) << number);
    if (number < CLT_OWN_COUNTERS)
        parent->own_counter = &children->counters[number];
}

void clt_children_count_atomically(const struct clt_thread_state *self,
                                   const struct clt_cached_parent *parent, bool joins)
{
    struct clt_child_counter *counter =
        &children_at(parent->children)->counters[counter_number(self)];
    clt_add(*(joins ? &counter->joined : &counter->left), 1);
}

bool clt_children_are_gone(clt_ref ref)
{
    const struct clt_children *children = children_at(ref);
    /* In this order, each child that is seen to leave is seen to join, so equality is a true zero.
     */
    uint64_t left = 0;
    for (uint64_t used = clt_load_ordered(children->used); used; used &= used - 1)
        left += clt_load_acquire(children->counters[__builtin_ctzll(used)].left);
    uint64_t joined = 0;
    for (uint64_t used = clt_load_ordered(children->used); used; used &= used - 1)
        joined += clt_load_acquire(children->counters[__builtin_ctzll(used)].joined);
    return joined == left;
}

void clt_children_synchronize(const struct clt_thread_state *self, clt_ref children)
{
    uint64_t others =
        ((UINT64_C(1) << CLT_OWN_COUNTERS) - 1) & ~(UINT64_C(1) << counter_number(self));
    if (children && (clt_load_ordered(children_at(children)->used) & others))
        clt_fence_heavy();
}

/* --- Lists --- */

static struct clt_spinlock *lock_list(uint32_t list)
{
    struct clt_spinlock *lock = &list_locks[clt_index_hash(list) >> (64 - LIST_LOCK_BITS)].lock;
    clt_spin_lock(lock);
    return lock;
}

static clt_ref *head_of(uint32_t list)
{
    if (list & CLT_LIST_OF_COUNTER)
        return &((struct clt_child_counter *)clt_ledger_at(list - CLT_LIST_OF_COUNTER))
                    ->first_child;
    return &clt_record_at(list)->first_child;
}

static uint32_t list_of_counter(clt_ref children, unsigned number)
{
    return CLT_LIST_OF_COUNTER + children + number * (uint32_t)COUNTER_UNITS;
}

void clt_children_unlist(clt_ref child)
{
    struct clt_record *record = clt_record_at(child);
    if (!record->list)
        return;
    struct clt_spinlock *lock = lock_list(record->list);
    if (record->next)
        clt_record_at(record->next)->previous = record->previous;
    if (record->previous)
        clt_record_at(record->previous)->next = record->next;
    else
        *head_of(record->list) = record->next;
    clt_spin_unlock(lock);
    record->list = 0;
}

void clt_children_relist(const struct clt_thread_state *self, clt_ref child, clt_ref parent,
                         clt_ref children)
{
    clt_children_unlist(child);
    struct clt_record *record = clt_record_at(child);
    record->list = children ? list_of_counter(children, counter_number(self)) : parent;
    struct clt_spinlock *lock = lock_list(record->list);
    clt_ref *head = head_of(record->list);
    record->previous = 0;
    record->next = *head;
    if (*head)
        clt_record_at(*head)->previous = child;
    *head = child;
    clt_spin_unlock(lock);
}

/* Not a utarray, which cannot go on once memory has run out. */
struct id_array {
    clt_object_id *ids;
    size_t count;
    size_t capacity;
};

static bool append(struct id_array *array, clt_object_id id)
{
    if (array->count == array->capacity) {
        size_t capacity = array->capacity ? array->capacity * 2 : 16;
        clt_object_id *larger = clt_alloc(capacity * sizeof *larger);
        if (!larger)
            return false;
        if (array->ids)
            memcpy(larger, array->ids, array->count * sizeof *larger);
        clt_free(array->ids);
        array->ids = larger;
        array->capacity = capacity;
    }
    array->ids[array->count++] = id;
    return true;
}

static bool gather(uint32_t list, clt_ref parent, struct id_array *found)
{
    bool fits = true;
    struct clt_spinlock *lock = lock_list(list);
    for (clt_ref ref = *head_of(list); ref && fits; ref = clt_record_at(ref)->next) {
        const struct clt_record *record = clt_record_at(ref);
        uint64_t state = clt_load_acquire(record->state);
        if (clt_state_is_live(state) && clt_load(record->parent) == parent)
            fits = append(found, clt_id_make(ref, state));
    }
    clt_spin_unlock(lock);
    return fits;
}

bool clt_children_ids(clt_object_id parent, clt_object_id **ids, size_t *count)
{
    struct id_array found = {0};
    const struct clt_record *record = clt_id_record(parent);
    clt_ref ref = clt_id_ref(parent);
    bool fits = true;
    bool was_live = clt_id_is_live(parent);
    clt_ref children = clt_children_of(record, CLT_ALL_KINDS);
    if (was_live && clt_id_is_live(parent) && clt_has_dependents(record, children)) {
        fits = children || gather(ref, ref, &found);
        uint64_t used = children ? clt_load(children_at(children)->used) : 0;
        for (; used && fits; used &= used - 1)
            fits = gather(list_of_counter(children, (unsigned)__builtin_ctzll(used)), ref, &found);
    }
    /* If the parent died meanwhile, these may be the children of the next object in its record. */
    if (!fits || !clt_id_is_live(parent)) {
        clt_free(found.ids);
        found = (struct id_array){0};
    }
    *ids = found.ids;
    *count = found.count;
    return fits;
}
