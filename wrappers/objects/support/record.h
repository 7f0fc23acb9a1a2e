/*
 * From an object id to what the registry's record says.
 *
 * The public structs hold the raw handle in `id`, and the object id in `generation`.
 */
#ifndef CLT_OBJECTS_SUPPORT_RECORD_H
#define CLT_OBJECTS_SUPPORT_RECORD_H

#include <cltrack/objects.h>

#include "registry/api/api_refs.h"

/* The registry's ids leave the top two bits free. They tag the ids of failed objects and views. */
#define CLT_TAG_FAILURE (UINT64_C(1) << 63)
#define CLT_TAG_VIEW (UINT64_C(1) << 62)

_Static_assert(CLT_LEDGER_MAX_SIZE / CLT_LEDGER_UNIT <= CLT_TAG_VIEW >> 32,
               "the tags must be above every id");

/* Whether the registry gave this id: it is not that of an empty or failed object or a view. */
static CLT_ALWAYS_INLINE bool clt_is_recorded(clt_object_id object_id)
{
    return clt_id_ref(object_id) - 1 < clt_id_ref(CLT_TAG_VIEW) - 1;
}

static inline bool clt_is_empty(const void *handle, clt_object_id object_id)
{
    return !handle && !object_id;
}

/* The record of a held object that is no view, else NULL. */
static CLT_ALWAYS_INLINE struct clt_record *clt_held(const void *handle, clt_object_id object_id)
{
    if (clt_unlikely(!clt_is_recorded(object_id)))
        return NULL;
    struct clt_record *record = clt_id_record(object_id);
    if (!record)
        __builtin_unreachable();
    /* In a forked child the id alone may match an object of the new ledger. */
    return clt_likely(clt_record_is_held_as(record, object_id)) &&
                   clt_likely(clt_load(record->handle) == (uintptr_t)handle)
               ? record
               : NULL;
}

/* These take the id of a live object. */

static inline clt_kind clt_kind_at(clt_object_id object_id)
{
    return clt_load(clt_id_record(object_id)->kind);
}

static inline size_t clt_bytes_at(clt_object_id object_id)
{
    return clt_load(clt_id_record(object_id)->bytes);
}

/* 0 for no record. */
static inline clt_object_id clt_id_of_ref(clt_ref ref)
{
    return ref ? clt_id_make(ref, clt_load_acquire(clt_record_at(ref)->state)) : 0;
}

/* 0 if it has none. */
static inline clt_object_id clt_parent_at(clt_object_id object_id)
{
    return clt_id_of_ref(clt_load(clt_id_record(object_id)->parent));
}

/* Itself, or its nearest ancestor, of that kind. 0 if there is none, and for 0. */
static inline clt_object_id clt_ancestor_at(clt_object_id object_id, clt_kind kind)
{
    return clt_id_of_ref(clt_record_ancestor(clt_id_ref(object_id), kind));
}

/* The kind that stands for an object's class. */
static inline clt_kind clt_class_kind(clt_kind kind)
{
    if (kind == CLT_SUB_BUFFER)
        return CLT_BUFFER;
    return kind == CLT_SUB_DEVICE ? CLT_DEVICE : kind;
}

/* Empty for 0. */
static inline clt_object clt_object_at(clt_object_id object_id)
{
    if (!object_id)
        return (clt_object){0};
    return (clt_object){clt_record_handle(clt_id_record(object_id)), object_id,
                        clt_class_kind(clt_kind_at(object_id))};
}

#endif
