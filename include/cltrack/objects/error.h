/* What went wrong: the last error of a thread, and the sticky errors of objects. */
#ifndef CLTRACK_OBJECTS_ERROR_H
#define CLTRACK_OBJECTS_ERROR_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

typedef struct clt_error {
    cl_int code;
    const char *name;    /* of the code, such as "CL_INVALID_VALUE" */
    const char *call;    /* the OpenCL function that failed, or that the API refused to call */
    const char *message; /* all of the above and the cause; for a build, the log too */
} clt_error;

/*
 * The cause of this thread's latest failure, which may have begun on another thread. Success leaves
 * it alone. It is never NULL: with no failure the code is CL_SUCCESS, and `call` and `message` are
 * empty. It lasts until this thread's next failure.
 */
CLT_API const clt_error *clt_last_error(void);
CLT_API void clt_clear_last_error(void);

/*
 * CL_SUCCESS if the object can be used. Otherwise the code that using it would give, with the cause
 * in clt_last_error. Asking about a released object is not a finding.
 */
#define clt_status(object) clt_object_status(CLT_OBJECT(object))
CLT_API cl_int clt_object_status(clt_object object);

/*
 * Makes a live object forget its sticky error, which is:
 *
 *  - For a queue, its first failed command. It refuses later ones.
 *  - For a buffer, image or SVM allocation, a failed or refused command that was to write it.
 *    It refuses to be used on any queue. A buffer and its sub-buffers count as one.
 *  - For a kernel, an argument that could not be set, until that argument is set.
 *
 * Clearing a queue also clears the memory that its commands marked.
 */
#define clt_clear_error(object) clt_object_clear_error(CLT_OBJECT(object))
CLT_API cl_int clt_object_clear_error(clt_object object);

CLT_END_DECLS

#endif
