/*
 * Failures: shared, unchanging records of a first cause.
 *
 * Inside the object API, whoever returns an error code or a failed object has made its cause this
 * thread's last error. A failed object names its cause in its id, which has CLT_TAG_FAILURE.
 */
#ifndef CLT_OBJECTS_SUPPORT_FAILURE_H
#define CLT_OBJECTS_SUPPORT_FAILURE_H

#include <cltrack/objects.h>

#include "core/atomic.h"
#include "model/names.h"

#define CLT_TRY(expression)                                                                        \
    do {                                                                                           \
        cl_int tried = (expression);                                                               \
        if (clt_unlikely(tried != CL_SUCCESS))                                                     \
            return tried;                                                                          \
    } while (0)

struct clt_failure;

/* A function of the API's own, and the OpenCL function under which a finding shows it. */
struct clt_api_call {
    const char *name; /* it must last for ever */
    enum clt_function function;
};

/* These make a new last error, report it, and return its code, which is never CL_SUCCESS. */
cl_int clt_fail(cl_int code, enum clt_function function, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));
/* For a failure that concerns no OpenCL function. */
cl_int clt_fail_in(cl_int code, struct clt_api_call call, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));
cl_int clt_fail_for_memory(enum clt_function function) __attribute__((cold));

/* The same with no finding: for the driver's errors and misuse, which have theirs, and probing. */
cl_int clt_fail_quietly(cl_int code, enum clt_function function, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

/* Words for an error of the driver, which gives only the code. */
const char *clt_error_hint(cl_int status) __attribute__((cold));

/* Passes on what the driver returned, as a failure if it is one. */
static inline cl_int clt_driver(cl_int status, enum clt_function function)
{
    if (clt_unlikely(status != CL_SUCCESS))
        clt_fail_quietly(status, function, "%s", clt_error_hint(status));
    return status;
}

/* The code of the last error, for a caller that was handed NULL. */
cl_int clt_failure_code(void);

/* A failed object whose cause is the last error. */
clt_object clt_failed(void);

/* Makes the cause that a failed object names the last error. */
cl_int clt_fail_again(uint64_t tagged_id);

/* A new reference to the last error. */
struct clt_failure *clt_failure_save(void);
struct clt_failure *clt_failure_share(struct clt_failure *failure);
void clt_failure_drop(struct clt_failure *failure);
/* Makes it the last error again, and takes over the reference. Returns its code. */
cl_int clt_failure_raise(struct clt_failure *failure);

/* The same, but NULL gives CL_SUCCESS. */
static inline cl_int clt_failure_restore(struct clt_failure *failure)
{
    return clt_unlikely(failure) ? clt_failure_raise(failure) : CL_SUCCESS;
}

/* Keeps in `*first` the earliest failure of work that goes on after one. */
static inline void clt_failure_note(struct clt_failure **first, cl_int status)
{
    if (status != CL_SUCCESS && !*first)
        *first = clt_failure_save();
}

#endif
