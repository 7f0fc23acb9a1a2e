/* Allocation of records, and the history of dead ones. */
#include "registry/store/pool.h"

#include <pthread.h>

#include "registry/store/children.h"
#include "registry/store/details.h"

#define RECORD_UNITS (sizeof(struct clt_record) / CLT_LEDGER_UNIT)
#define FIRST_RECORD (sizeof(struct clt_block) / CLT_LEDGER_UNIT)
#define BLOCK_UNITS (CLT_LEDGER_BLOCK_SIZE / CLT_LEDGER_UNIT)

_Static_assert(sizeof(struct clt_record) % CLT_LEDGER_UNIT == 0, "a ref must reach every record");

/* Free records that no thread has room for, linked by `created`. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static clt_ref shared;

static void refill(struct clt_thread_state *self)
{
    pthread_mutex_lock(&lock);
    while (shared && self->spare_count < CLT_SPARE_RECORDS / 2) {
        self->spare[self->spare_count++] = shared;
        clt_store(shared, clt_load(clt_record_at(shared)->created));
    }
    pthread_mutex_unlock(&lock);
}

/* Without this, a thread that only releases would hoard what one that only creates keeps making. */
static void spill(struct clt_thread_state *self)
{
    pthread_mutex_lock(&lock);
    while (self->spare_count > CLT_SPARE_RECORDS / 2) {
        clt_ref ref = self->spare[--self->spare_count];
        clt_store(clt_record_at(ref)->created, shared);
        clt_store(shared, ref);
    }
    pthread_mutex_unlock(&lock);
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
    self->fresh_next += RECORD_UNITS;
    return self->fresh_next - RECORD_UNITS;
}

void clt_pool_give(struct clt_thread_state *self, clt_ref ref)
{
    if (self->spare_count == CLT_SPARE_RECORDS)
        spill(self);
    self->spare[self->spare_count++] = ref;
}

void clt_pool_strip(struct clt_thread_state *self, uint64_t generation)
{
    struct clt_record *record = clt_id_record(generation);
    if (clt_load(record->flags) & CLT_RECORD_NEEDS_TOMBSTONE)
        clt_pool_add_tombstone(self, generation, record);
    if (clt_load(record->details))
        clt_details_free(record);
}

static void forget(struct clt_thread_state *self, uint64_t generation)
{
    clt_ref ref = clt_id_ref(generation);
    clt_index_remove(clt_load(clt_record_at(ref)->handle), ref);
    clt_pool_strip(self, generation);
    /* A record that is needed at once most likely gets the same parent, so it stays listed. */
    if (self->spare_count)
        clt_family_unlist(ref);
    clt_pool_give(self, ref);
}

/* Empties a place in the history, unless its record should stay for another round. */
static bool vacate(struct clt_thread_state *self, uint64_t *place)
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

void clt_pool_remember(struct clt_thread_state *self, uint64_t generation)
{
    uint64_t *place;
    do
        place = &self->history[self->history_next++ % CLT_HISTORY_LENGTH];
    while (*place && !vacate(self, place));
    *place = generation;
    *clt_pool_own(self, clt_id_ref(generation)) = clt_id_ref(generation);
}

static bool read_tombstone(const struct clt_tombstone *tombstone, uint64_t generation,
                           struct clt_tombstone *copy)
{
    if (clt_load_acquire(tombstone->generation) != generation)
        return false;
    *copy = (struct clt_tombstone){
        .generation = generation,
        .handle = clt_load_acquire(tombstone->handle),
        .bytes = clt_load_acquire(tombstone->bytes),
        .created = clt_load_acquire(tombstone->created),
        .released = clt_load_acquire(tombstone->released),
        .kind = clt_load_acquire(tombstone->kind),
    };
    return clt_load(tombstone->generation) == generation;
}

bool clt_pool_find_tombstone(uint64_t generation, struct clt_tombstone *tombstone)
{
    for (struct clt_thread *thread = clt_thread_first(); thread; thread = thread->next) {
        const struct clt_thread_state *self = clt_load_acquire(thread->registry);
        for (size_t i = 0; self && i < CLT_TOMBSTONES; i++)
            if (read_tombstone(&self->tombstones[i], generation, tombstone))
                return true;
    }
    return false;
}

static uint64_t ledger_end(void)
{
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

void clt_pool_after_fork(void)
{
    pthread_mutex_init(&lock, NULL);
    shared = 0;
}
