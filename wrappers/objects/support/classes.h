/* The OpenCL functions that query, retain and release each kind of object, from the model. */
#ifndef CLT_OBJECTS_SUPPORT_CLASSES_H
#define CLT_OBJECTS_SUPPORT_CLASSES_H

#include <cltrack/objects.h>

#include "core/atomic.h"
#include "model/names.h"

/* Where a kind lacks a function, errors name its query instead, or the function that creates it. */
struct clt_class {
    cl_int invalid; /* the error for a bad handle; 0 if only extensions have the kind */
    enum clt_function info;
    enum clt_function retain;
    enum clt_function release;
};

extern CLT_HIDDEN const struct clt_class clt_classes[CLT_KIND_COUNT];

/* `kind` may be any number, since it can come from the user. One with no class gets SVM's. */
static inline const struct clt_class *clt_class_of(clt_kind kind)
{
    bool has_class = (unsigned)kind < CLT_KIND_COUNT && clt_classes[kind].invalid;
    return &clt_classes[has_class ? kind : CLT_SVM];
}

/* These make the cl* call, and leave the last error alone. `context` is needed for SVM only. */
cl_int clt_raw_retain(clt_kind kind, void *handle);
cl_int clt_raw_release(clt_kind kind, void *handle, cl_context context);
cl_int clt_raw_query(enum clt_function function, const clt_subject *subject, cl_uint name,
                     size_t size, void *value, size_t *actual);

#endif
