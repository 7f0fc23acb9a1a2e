/*
 * Where the public queries get their records and an event its origin. That is this process's
 * registry, unless replay puts a recorded process in its place.
 */
#ifndef CLT_REGISTRY_API_BACKEND_H
#define CLT_REGISTRY_API_BACKEND_H

#include <cltrack/registry.h>

#include "registry/store/state.h"

/* As the clt_origin_ functions give it. */
struct clt_origin {
    uint64_t time;
    uint32_t process;
    uint32_t thread;
};

struct clt_backend {
    /* Copies the record of a handle, in any phase from HELD on. False if there is none. */
    bool (*read)(uint64_t handle, struct clt_record *copy, clt_object_id *id);
    /* Visits every record until `visit` says false. It may skip those that `parent` rules out. */
    void (*each)(clt_object_id parent, bool (*visit)(clt_ref ref, void *user), void *user);
    /* Keeps the object of a handle from dying until it is unpinned. 0 if it is not live. */
    clt_object_id (*pin)(const void *handle);
    void (*unpin)(clt_object_id id);
    /* As clt_check_leaks, or -1 if they cannot be printed. */
    long (*print_leaks)(clt_mark since);
    /* These two are NULL but on replay. */
    clt_object_id (*recorded_id)(clt_ref ref);
    const struct clt_origin *recorded_origin;
};

extern CLT_HIDDEN const struct clt_backend *clt_backend;

#endif
