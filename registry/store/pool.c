/* Allocation of records, and the history of dead ones. */
#include "registry/store/pool.h"

#include "core/fork.h"
#include "core/lock.h"
#include "registry/store/children.h"
#include "registry/store/details.h"

#define RECORD_UNITS (sizeof(struct clt_record) / CLT_LEDGER_UNIT)
#define FIRST_RECORD (sizeof(struct clt_block) / CLT_LEDGER_UNIT)
#define BLOCK_UNITS (CLT_LEDGER_BLOCK_SIZE / CLT_LEDGER_UNIT)

_Static_assert(sizeof(struct clt_record) % CLT_LEDGER_UNIT == 0, "a ref must reach every record");

/* Free records that no thread has room for, linked by `created`. */
static struct clt_spinlock lock;
static clt_ref shared;

/* The state of a record that has never been used. */
static uint64_t first_state;

/*
 * A child's records get the refs that its parent's had. Their generations start far from those, so
 * that an id from the parent, such as a pending callback's pin, names none of them.
 */
static void after_fork(void)
{
    lock = (struct clt_spinlock){0};
    shared = 0;
    first_state += UINT64_C(0x9e3779b) * CLT_STATE_GENERATION;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static void refill(struct clt_thread_state *self)
{
    clt_spin_lock(&lock);
    while (shared && self->spare_count < CLT_SPARE_RECORDS / 2) {
        self->spare[self->spare_count++] = shared;
        clt_store(shared, clt_load(clt_record_at(shared)->created));
    }
    clt_spin_unlock(&lock);
}

/* Without this, a thread that only releases would hoard what one that only creates keeps making. */
static void spill(struct clt_thread_state *self)
{
    clt_spin_lock(&lock);
    while (self->spare_count > CLT_SPARE_RECORDS / 2) {
        clt_ref ref = self->spare[--self->spare_count];
        clt_store(clt_record_at(ref)->created, shared);
        clt_store(shared, ref);
    }
    clt_spin_unlock(&lock);
}

clt_ref clt_pool_take(struct clt_thread_state *self)
{
    if (!self->spare_count && clt_load(shared))
        refill(self);
    if (self->spare_count)
        return self->spare[--self->spare_count];
    if (self->fresh_next == self->fresh_end) {
        clt_ref block = clt_ledger_new_block(CLT_BLOCK_RECORDS);
        if (!block)
            return 0;
        self->fresh_next = block + FIRST_RECORD;
        self->fresh_end = self->fresh_next + CLT_RECORDS_PER_BLOCK * RECORD_UNITS;
    }
    clt_store(clt_record_at(self->fresh_next)->state, first_state);
    self->fresh_next += RECORD_UNITS;
    return self->fresh_next - RECORD_UNITS;
}

void clt_pool_give(struct clt_thread_state *self, clt_ref ref)
{
    if (self->spare_count == CLT_SPARE_RECORDS)
        spill(self);
    self->spare[self->spare_count++] = ref;
}

void clt_pool_clear(struct clt_thread_state *self, clt_object_id id)
{
    struct clt_record *record = clt_id_record(id);
    if (clt_load(record->flags) & CLT_RECORD_NEEDS_TOMBSTONE) {
        struct clt_tombstone *tombstone =
            &self->tombstones[self->tombstone_next++ % CLT_TOMBSTONES];
        /* A reader checks the id before and after, as in a sequence lock. */
        clt_store(tombstone->id, 0);
        clt_store_release(tombstone->handle, clt_load(record->handle));
        clt_store_release(tombstone->bytes, clt_load(record->bytes));
        clt_store_release(tombstone->created, clt_load(record->created));
        clt_store_release(tombstone->released, clt_load(record->last_site));
        clt_store_release(tombstone->kind, clt_load(record->kind));
        clt_store_release(tombstone->flags, clt_load(record->flags));
        clt_store_release(tombstone->id, id);
    }
    if (clt_load(record->details))
        clt_details_free(record);
}

static void forget(struct clt_thread_state *self, clt_object_id id)
{
    clt_ref ref = clt_id_ref(id);
    clt_index_remove(clt_load(clt_record_at(ref)->handle), ref);
    clt_pool_clear(self, id);
    /* A record that is needed at once most likely gets the same parent, so it stays listed. */
    if (self->spare_count)
        clt_children_unlist(ref);
    clt_pool_give(self, ref);
}

/* Empties a place in the history, unless its record should stay for another round. */
static bool evict(struct clt_thread_state *self, clt_object_id *place)
{
    struct clt_record *record = clt_id_record(*place);
    uint64_t state = clt_load_acquire(record->state);
    *clt_pool_own(self, clt_id_ref(*place)) = 0;
    if (clt_state_is_live(state))
        return clt_cas(record->state, &state, state & ~CLT_STATE_IN_HISTORY);
    /* While BUILDING or DYING the state is another thread's, which writes it with plain stores. */
    if (clt_state_phase(state) != CLT_PHASE_DEAD)
        return false;
    if (!clt_id_matches(*place, state)) {
        *place = clt_id_make(clt_id_ref(*place), state);
        return false;
    }
    if (!clt_cas(record->state, &state,
                 clt_state_with(state & ~CLT_STATE_IN_HISTORY, CLT_PHASE_FREE, 0)))
        return false;
    forget(self, *place);
    return true;
}

void clt_pool_remember(struct clt_thread_state *self, clt_object_id id)
{
    clt_object_id *place;
    do
        place = &self->history[self->history_next++ % CLT_HISTORY_LENGTH];
    while (*place && !evict(self, place));
    *place = id;
    *clt_pool_own(self, clt_id_ref(id)) = clt_id_ref(id);

    /* The next two to be forgotten have long left the processor's caches. */
    clt_object_id next = self->history[self->history_next % CLT_HISTORY_LENGTH];
    if (next)
        clt_index_prefetch(clt_load(clt_id_record(next)->handle));
    __builtin_prefetch(clt_id_record(self->history[(self->history_next + 1) % CLT_HISTORY_LENGTH]),
                       1);
}

static bool read_tombstone(const struct clt_tombstone *tombstone, clt_object_id id,
                           struct clt_record *copy)
{
    if (clt_load_acquire(tombstone->id) != id)
        return false;
    struct clt_record dead = {
        .handle = clt_load_acquire(tombstone->handle),
        .state = clt_state_with(0, CLT_PHASE_DEAD, 0),
        .bytes = clt_load_acquire(tombstone->bytes),
        .created = clt_load_acquire(tombstone->created),
        .last_site = clt_load_acquire(tombstone->released),
        .kind = clt_load_acquire(tombstone->kind),
        .flags = clt_load_acquire(tombstone->flags),
    };
    if (clt_load(tombstone->id) != id)
        return false;
    *copy = dead;
    return true;
}

bool clt_pool_read_tombstone(clt_object_id id, struct clt_record *copy)
{
    for (struct clt_thread *thread = clt_thread_first(); thread; thread = thread->next) {
        const struct clt_thread_state *state = clt_load_acquire(thread->registry);
        for (size_t i = 0; state && i < CLT_TOMBSTONES; i++)
            if (read_tombstone(&state->tombstones[i], id, copy))
                return true;
    }
    return false;
}

static uint64_t ledger_end(void)
{
    clt_fork_notice();
    return clt_load_acquire(clt_load_acquire(clt_ledger)->size) / CLT_LEDGER_UNIT;
}

static bool holds_records(clt_ref block)
{
    return ((const struct clt_block *)clt_ledger_at(block))->type == CLT_BLOCK_RECORDS;
}

bool clt_pool_has(clt_ref ref)
{
    size_t offset = ref % BLOCK_UNITS - FIRST_RECORD;
    return ref < ledger_end() && holds_records(ref - ref % BLOCK_UNITS) &&
           offset < CLT_RECORDS_PER_BLOCK * RECORD_UNITS && offset % RECORD_UNITS == 0;
}

void clt_pool_each(bool (*visit)(clt_ref ref, void *user), void *user)
{
    uint64_t end = ledger_end();
    for (clt_ref block = 0; block < end; block += BLOCK_UNITS) {
        if (!holds_records(block))
            continue;
        for (size_t i = 0; i < CLT_RECORDS_PER_BLOCK; i++)
            if (!visit((clt_ref)(block + FIRST_RECORD + i * RECORD_UNITS), user))
                return;
    }
}
