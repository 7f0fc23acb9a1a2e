/* Consistent copies of records that other threads may be changing. */
#ifndef CLT_REGISTRY_STORE_SNAPSHOT_H
#define CLT_REGISTRY_STORE_SNAPSHOT_H

#include "registry/store/state.h"

/* Copies the record of `key`. False if there is none, or if it is being made or forgotten. */
bool clt_snapshot_by_key(uint64_t key, struct clt_record *copy, clt_object_id *id);

/*
 * What is known of the object `id`, from its tombstone if its record has gone to another. If
 * nothing is, it returns false and leaves `copy` as it is.
 */
bool clt_snapshot_by_id(clt_object_id id, struct clt_record *copy);

#endif
