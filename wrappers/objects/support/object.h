/* Checks a value, which is an object as the user holds it, and makes one from a raw handle. */
#ifndef CLT_OBJECTS_SUPPORT_OBJECT_H
#define CLT_OBJECTS_SUPPORT_OBJECT_H

#include "wrappers/objects/support/classes.h"
#include "wrappers/objects/support/failure.h"
#include "wrappers/objects/support/record.h"

/* A clt_object as a value of a class. */
#define CLT_AS(type, object)                                                                       \
    ({                                                                                             \
        clt_object converted = (object);                                                           \
        (type){converted.id, converted.generation};                                                \
    })
#define CLT_FAILED(type) CLT_AS(type, clt_failed())

enum clt_intent {
    CLT_INTENT_ASK, /* no finding */
    CLT_INTENT_USE,
    CLT_INTENT_RELEASE,
};

/* Checks `object`, which `function` is about to get. A view becomes the object that it shows. */
cl_int clt_object_open(clt_object *object, enum clt_function function, enum clt_intent intent);

/* clt_use_object, for what is not simply held. */
CLT_COLD cl_int clt_use_general(void *handle, clt_object_id object_id, clt_kind kind,
                                enum clt_function function);

static CLT_ALWAYS_INLINE cl_int clt_use_object(clt_object object, enum clt_function function)
{
    return clt_held(object.id, object.generation)
               ? CL_SUCCESS
               : clt_use_general(object.id, object.generation, object.kind, function);
}

#define CLT_USE(object, function) clt_use_object(CLT_OBJECT(object), function)

/* Releases a handle that the registry had no memory for, and gives a failed object. */
CLT_COLD clt_object clt_fail_to_own(clt_kind kind, void *handle, enum clt_function function);

/* What `function` returned, as an object of the API's or as a failed one. */
static inline clt_object clt_own(clt_kind kind, void *handle, cl_int status,
                                 enum clt_function function)
{
    if (clt_driver(status, function) != CL_SUCCESS)
        return clt_failed();
    clt_object_id object_id = clt_api_take(handle);
    return object_id ? (clt_object){handle, object_id, kind}
                     : clt_fail_to_own(kind, handle, function);
}

/* Owns all of `handles` and returns them as an array of values, or releases them all. */
void *clt_own_all(clt_kind kind, void *const *handles, size_t count, enum clt_function function);

/* `object` if `status` is CL_SUCCESS. Otherwise it releases that, and gives a failed object. */
clt_object clt_keep_if(clt_object object, cl_int status);

clt_object clt_wrap(clt_kind kind, void *handle);

/* The layout of every class, with its public names. */
struct clt_value {
    void *id;
    clt_object_id generation;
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
