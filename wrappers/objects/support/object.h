/* Between values and records: checking a value, and making one. */
#ifndef CLT_OBJECTS_SUPPORT_OBJECT_H
#define CLT_OBJECTS_SUPPORT_OBJECT_H

#include "registry/api/api_refs.h"
#include "wrappers/objects/support/failure.h"

_Static_assert(CLT_LEDGER_MAX_SIZE / CLT_LEDGER_UNIT <= CLT_TAG_VIEW >> 32,
               "the tags must be above every generation");

/* A clt_object as a value of a class. */
#define CLT_AS(type, object)                                                                       \
    ({                                                                                             \
        clt_object converted = (object);                                                           \
        (type){converted.id, converted.generation};                                                \
    })
#define CLT_FAILED(type) CLT_AS(type, clt_failed())

struct clt_class {
    cl_int invalid;
    enum clt_function info;
    enum clt_function retain;
    enum clt_function release;
};

const struct clt_class *clt_class_of(clt_kind kind);

/* Whether the registry gave this generation: it is not that of an empty or failed object or view.
 */
static CLT_ALWAYS_INLINE bool clt_is_recorded(uint64_t generation)
{
    return clt_id_ref(generation) - 1 < clt_id_ref(CLT_TAG_VIEW) - 1;
}

static inline bool clt_is_empty(const void *id, uint64_t generation)
{
    return !id && !generation;
}

/* The record of a held object that is no view, else NULL. */
static CLT_ALWAYS_INLINE struct clt_record *clt_held(const void *id, uint64_t generation)
{
    if (clt_unlikely(!clt_is_recorded(generation)))
        return NULL;
    struct clt_record *record = clt_id_record(generation);
    if (!record)
        __builtin_unreachable();
    /* In a forked child the generation alone may match an object of the new ledger. */
    return clt_likely(clt_state_is_held_as(clt_load_acquire(record->state), generation)) &&
                   clt_likely(clt_load(record->handle) == (uintptr_t)id)
               ? record
               : NULL;
}

enum clt_intent {
    CLT_INTENT_ASK, /* no finding */
    CLT_INTENT_USE,
    CLT_INTENT_RELEASE,
};

/* Checks `object`, which `function` is about to get. A view becomes the object that it shows. */
cl_int clt_object_open(clt_object *object, enum clt_function function, enum clt_intent intent);

CLT_COLD cl_int clt_use_slowly(void *id, uint64_t generation, clt_kind kind,
                               enum clt_function function);

static CLT_ALWAYS_INLINE cl_int clt_use_object(clt_object object, enum clt_function function)
{
    return clt_held(object.id, object.generation)
               ? CL_SUCCESS
               : clt_use_slowly(object.id, object.generation, object.kind, function);
}

#define CLT_USE(object, function) clt_use_object(CLT_OBJECT(object), function)

/* These take the generation of a live object. */

static inline clt_kind clt_kind_at(uint64_t generation)
{
    return clt_load(clt_id_record(generation)->kind);
}

static inline size_t clt_bytes_at(uint64_t generation)
{
    return clt_load(clt_id_record(generation)->bytes);
}

/* 0 if it has none. */
uint64_t clt_parent_at(uint64_t generation);
/* Itself, or its nearest ancestor, of that kind; or 0. */
uint64_t clt_ancestor_at(uint64_t generation, clt_kind kind);
/* Empty for 0. */
clt_object clt_object_at(uint64_t generation);

/* What `function` returned, as an object of the API's or as a failed one. */
clt_object clt_own(clt_kind kind, void *id, cl_int status, enum clt_function function);

/* Owns all of `ids` and returns them as an array of values, or releases them all. */
void *clt_own_all(clt_kind kind, void *const *ids, size_t count, enum clt_function function);

/* `object` if `status` is CL_SUCCESS. Otherwise it releases that, and gives a failed object. */
clt_object clt_keep_if(clt_object object, cl_int status);

clt_object clt_wrap(clt_kind kind, void *id);

/* The layout of every class. */
struct clt_value {
    void *id;
    uint64_t generation;
} __attribute__((may_alias));

/* A zeroed array for the user to free(), never of 0 bytes. NULL on failure. */
void *clt_array_new(size_t count, size_t element_size, enum clt_function function);

/* Stores the length of a result, or 0 if it is NULL, and returns it. `count` may be NULL. */
static inline void *clt_array_result(void *array, size_t length, size_t *count)
{
    if (count)
        *count = array ? length : 0;
    return array;
}

CLT_COLD cl_int clt_validate_other_size(const void *options, size_t known,
                                        enum clt_function function);

/* Checks the `size` of a struct of options, which may be NULL. `known` is its size in this version.
 */
static CLT_ALWAYS_INLINE cl_int clt_validate_size(const void *options, size_t known,
                                                  enum clt_function function)
{
    size_t size = options ? *(const size_t *)options : 0;
    return clt_likely(size == known || !size) ? CL_SUCCESS
                                              : clt_validate_other_size(options, known, function);
}

#define CLT_VALIDATE_SIZE(options, function) clt_validate_size(options, sizeof *(options), function)

#endif
