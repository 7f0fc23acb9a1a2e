/* References and cascades, for objects of any class. */
#ifndef CLTRACK_OBJECTS_LIFETIME_H
#define CLTRACK_OBJECTS_LIFETIME_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/*
 * Gives back one of the object API's references. Unless it has more, this first releases all of its
 * references to the object's descendants, children first, and unmaps what it mapped. References
 * held by raw code are left alone, so on a wrapped handle only the cascade happens.
 *
 * A failed or empty object is passed over with CL_SUCCESS. For a view, only the view ends. A user
 * event whose status was never set is failed, so that no command waits for ever. Freeing SVM,
 * unmapping, and releasing a queue that may use SVM wait for the queues concerned. If the driver
 * fails a release, it is tried once more, the cascade goes on, and the first error is returned.
 */
#define clt_release(object) CLT_RELEASER_(object)(object)

/* What that calls: clt_buffer_release, clt_event_release and so on. */
#define CLT_DECLARE_RELEASE_(type, kind) CLT_API cl_int type##_release(type object);
CLT_EACH_CLASS(CLT_DECLARE_RELEASE_)
CLT_API cl_int clt_object_release(clt_object object);

/* The cascade alone: for example, drops a queue's events and keeps the queue. */
#define clt_release_children(object) clt_object_release_children(CLT_OBJECT(object))
CLT_API cl_int clt_object_release_children(clt_object object);

/*
 * Takes one more reference for the object API, up to 65,535. It also revives a released object that
 * a child keeps alive. It does nothing for a platform or root device, and fails for SVM and views.
 * If only raw code held it before, the matching release cascades only to objects made since.
 */
#define clt_retain(object) clt_object_retain(CLT_OBJECT(object))
CLT_API cl_int clt_object_retain(clt_object object);

/* Hands one of raw code's references to the object API, which then releases it like its own. */
#define clt_adopt(object) clt_object_adopt(CLT_OBJECT(object))
CLT_API cl_int clt_object_adopt(clt_object object);

/*
 * From now on no ancestor's cascade reaches the object or its descendants, so it needs a release of
 * its own. It fails for views, and for SVM, which cannot outlive its context.
 */
#define clt_detach(object) clt_object_detach(CLT_OBJECT(object))
CLT_API cl_int clt_object_detach(clt_object object);

/* Whether the program holds the object. It sets no error and reports nothing. */
#define clt_is_held(object) clt_object_is_held(CLT_OBJECT(object))
CLT_API bool clt_object_is_held(clt_object object);

/* Whether two values name one object. A view is not the same as its buffer. */
#define clt_same(a, b) clt_object_same(CLT_OBJECT(a), CLT_OBJECT(b))
static inline bool clt_object_same(clt_object a, clt_object b)
{
    return a.id == b.id && a.generation == b.generation;
}

/*
 * Releases a variable's object on leaving its block, unless it is already released:
 *
 *     CLT_SCOPED clt_buffer scratch = clt_buffer_create(context, 0, size, NULL);
 *
 * To let the object outlive the block, clt_retain it. longjmp and exit skip the guard. On an array,
 * a pointer or a raw handle it is a `bad-scope` note, and a warning of an optimizing compiler.
 */
#define CLT_SCOPED __attribute__((cleanup(clt_scope_check_), unused))
CLT_API void clt_scope_end(const void *variable);

#if defined __OPTIMIZE__ && __has_attribute(warning)
__attribute__((warning("CLT_SCOPED is for one object: not an array, a pointer or a raw handle")))
#endif
CLT_API void
clt_scope_misused(size_t size);

/* With the parameter `const`, gcc knows the size even when it does not optimize. */
static inline __attribute__((always_inline, artificial)) void
clt_scope_check_(const void *const variable)
{
    const size_t size = __builtin_object_size(variable, 1);
    if (size != sizeof(clt_buffer) && size != sizeof(clt_object) && size != (size_t)-1)
        clt_scope_misused(size);
    if (size >= sizeof(clt_buffer))
        clt_scope_end(variable);
}

CLT_END_DECLS

/* These pick the function and leave the call to the user's line, which reports then start with. */
#ifdef __cplusplus
#define CLT_DEFINE_RELEASER_(type, kind)                                                           \
    static inline decltype(&type##_release) clt_releaser_of(type)                                  \
    {                                                                                              \
        return type##_release;                                                                     \
    }
CLT_EACH_CLASS(CLT_DEFINE_RELEASER_)
CLT_DEFINE_RELEASER_(clt_object, 0)
template <typename T> T clt_plain(T value);
#define CLT_RELEASER_(x) clt_releaser_of(decltype(clt_plain(x))())
#else
#define CLT_RELEASER_CASE_(type, kind)                                                             \
    type:                                                                                          \
    type##_release,
#define CLT_RELEASER_(x)                                                                           \
    _Generic(CLT_LIKE_(x), CLT_EACH_CLASS(CLT_RELEASER_CASE_) clt_object: clt_object_release)
#endif

#endif
