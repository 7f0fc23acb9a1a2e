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

static void refill(struct clt_local *local)
{
    pthread_mutex_lock(&lock);
    while (shared && local->spare_count < CLT_SPARE_RECORDS / 2) {
        local->spare[local->spare_count++] = shared;
        clt_store(shared, clt_load(clt_record_at(shared)->created));
    }
    pthread_mutex_unlock(&lock);
}

/* Without this, a thread that only releases would hoard what one that only creates keeps making. */
static void spill(struct clt_local *local)
{
    pthread_mutex_lock(&lock);
    while (local->spare_count > CLT_SPARE_RECORDS / 2) {
        clt_ref ref = local->spare[--local->spare_count];
        clt_store(clt_record_at(ref)->created, shared);
        clt_store(shared, ref);
    }
    pthread_mutex_unlock(&lock);
}

clt_ref clt_pool_take(struct clt_local *local)
{
    if (!local->spare_count && clt_load(shared))
        refill(local);
    if (local->spare_count)
        return local->spare[--local->spare_count];
    if (local->fresh_next == local->fresh_end) {
        clt_ref block = clt_ledger_new_block(CLT_BLOCK_RECORDS);
        if (!block)
            return 0;
        local->fresh_next = block + FIRST_RECORD;
        local->fresh_end = local->fresh_next + CLT_RECORDS_PER_BLOCK * RECORD_UNITS;
    }
    local->fresh_next += RECORD_UNITS;
    return local->fresh_next - RECORD_UNITS;
}

void clt_pool_give(struct clt_local *local, clt_ref ref)
{
    if (local->spare_count == CLT_SPARE_RECORDS)
        spill(local);
    local->spare[local->spare_count++] = ref;
}

void clt_pool_strip(struct clt_local *local, uint64_t generation)
{
    struct clt_record *record = clt_generation_record(generation);
    if (clt_load(record->flags) & CLT_RECORD_REMEMBERED)
        clt_pool_bury(local, generation, record);
    if (clt_load(record->extra))
        clt_extra_free(record);
}

static void forget(struct clt_local *local, uint64_t generation)
{
    clt_ref ref = clt_generation_ref(generation);
    clt_index_remove(clt_load(clt_record_at(ref)->handle), ref);
    clt_pool_strip(local, generation);
    /* A record that is needed at once most likely gets the same parent, so it stays listed. */
    if (local->spare_count)
        clt_family_unlist(ref);
    clt_pool_give(local, ref);
}

/* Empties a place in the history, unless its record should stay for another round. */
static bool vacate(struct clt_local *local, uint64_t *place)
{
    struct clt_record *record = clt_generation_record(*place);
    uint64_t state = clt_load_acquire(record->state);
    *clt_pool_own(local, clt_generation_ref(*place)) = 0;
    if (clt_state_is_live(state))
        return clt_cas(record->state, &state, state & ~CLT_STATE_IN_HISTORY);
    /* While BUILDING or DYING the state is another thread's, which writes it with plain stores. */
    if (clt_state_phase(state) != CLT_PHASE_DEAD)
        return false;
    if (!clt_generation_matches(*place, state)) {
        *place = clt_generation_make(clt_generation_ref(*place), state);
        return false;
    }
    if (!clt_cas(record->state, &state,
                 clt_state_with(state & ~CLT_STATE_IN_HISTORY, CLT_PHASE_FREE, 0)))
        return false;
    forget(local, *place);
    return true;
}

void clt_pool_remember(struct clt_local *local, uint64_t generation)
{
    uint64_t *place;
    do
        place = &local->history[local->history_next++ % CLT_HISTORY_LENGTH];
    while (*place && !vacate(local, place));
    *place = generation;
    *clt_pool_own(local, clt_generation_ref(generation)) = clt_generation_ref(generation);
}

static bool read_grave(const struct clt_grave *grave, uint64_t generation, struct clt_grave *copy)
{
    if (clt_load_acquire(grave->generation) != generation)
        return false;
    *copy = (struct clt_grave){
        .generation = generation,
        .handle = clt_load_acquire(grave->handle),
        .bytes = clt_load_acquire(grave->bytes),
        .created = clt_load_acquire(grave->created),
        .released = clt_load_acquire(grave->released),
        .kind = clt_load_acquire(grave->kind),
    };
    return clt_load(grave->generation) == generation;
}

bool clt_pool_find_grave(uint64_t generation, struct clt_grave *grave)
{
    for (struct clt_thread *thread = clt_thread_first(); thread; thread = thread->next) {
        const struct clt_local *local = clt_load_acquire(thread->registry);
        for (size_t i = 0; local && i < CLT_GRAVES; i++)
            if (read_grave(&local->graves[i], generation, grave))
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
