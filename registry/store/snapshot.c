/* Reads a record again until it has held still. */
#include "registry/store/snapshot.h"

#include "registry/store/pool.h"

bool clt_snapshot_by_key(uint64_t key, struct clt_record *copy, clt_object_id *id)
{
    for (;;) {
        struct clt_entry entry = clt_index_find(key);
        if (clt_state_phase(entry.state) < CLT_PHASE_HELD)
            return false;
        if (clt_record_read(entry.record, copy) && copy->handle == key) {
            *id = clt_id_make(entry.ref, copy->state);
            return true;
        }
    }
}

bool clt_snapshot_by_id(clt_object_id id, struct clt_record *copy)
{
    /* A forked child has the parent's ids, but not its records. */
    if (!clt_pool_has(clt_id_ref(id)))
        return false;
    const struct clt_record *record = clt_id_record(id);
    for (;;) {
        uint64_t state = clt_load_acquire(record->state);
        if (!clt_id_matches(id, state) || clt_state_phase(state) < CLT_PHASE_HELD)
            return clt_pool_read_tombstone(id, copy);
        struct clt_record whole;
        if (clt_record_read(record, &whole) && clt_id_matches(id, whole.state)) {
            *copy = whole;
            return true;
        }
    }
}
