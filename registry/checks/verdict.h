/* The one verdict on a handle that may not be held. A check's false means: refuse the call. */
#ifndef CLT_REGISTRY_CHECKS_VERDICT_H
#define CLT_REGISTRY_CHECKS_VERDICT_H

#include "registry/checks/finding.h"
#include "registry/store/snapshot.h"

enum clt_use {
    CLT_USE_PASSED,
    CLT_USE_RELEASED,
    CLT_USE_LAUNCHED, /* it was set as an argument of the kernel that is launched */
};

/* The object that a verdict is about. */
struct clt_suspect {
    struct clt_record object; /* a copy */
    clt_object_id id;
    /* The program named this very object, and not an address that may have gone to another. */
    bool is_certain;
};

#define CLT_NO_FINDING CLT_FINDING_COUNT

clt_finding_id clt_verdict(const struct clt_suspect *suspect, enum clt_handle_type type,
                           enum clt_use use);

/* Whether objects may have been made or changed unseen, so that what is missing proves nothing. */
bool clt_has_missed_calls(void);

/* Whether some device takes any host pointer as shared memory. */
bool clt_has_system_pointers(void);

/* Whether this thread is in a callback or an observer that may use the object once it is released.
 */
bool clt_is_borrowed(clt_object_id id);

/* Gives the verdict on any handle, NULL included, and reports it. */
bool clt_check_handle(struct clt_call call, const void *handle, enum clt_handle_type type,
                      enum clt_use use);

/* The same for a handle that is passed as entry `index` of the parameter `list`. */
bool clt_check_entry(struct clt_call call, const void *handle, enum clt_handle_type type,
                     const char *list, size_t index);

/*
 * A pointer that must lie in SVM or USM. Only a handle and the start of a freed allocation are
 * reported. `place` is NULL unless it is a kernel's argument.
 */
bool clt_check_pointer(struct clt_call call, const void *pointer,
                       const struct clt_argument_place *place);

#endif
