/*
 * Observers of object lifetimes, findings, the process and the dispatch itself. <cltrack/events.h>
 * has the contract that all share, and <cltrack/calls.h> the observers of each OpenCL function.
 */
#ifndef CLTRACK_OBSERVERS_H
#define CLTRACK_OBSERVERS_H

#include <cltrack/calls.h>
#include <cltrack/events.h>
#include <cltrack/registry.h>

CLT_BEGIN_DECLS

/* --- Lifetimes --- */

typedef struct clt_object_event {
    size_t size;
    void *handle;        /* for SVM, USM and mappings, the pointer */
    void *parent;        /* what it keeps alive, or NULL */
    size_t bytes;        /* 0 where the kind has no size */
    uint64_t generation; /* tells apart the objects of a process that had the same address */
    clt_kind kind;
    uint32_t references; /* the program's own, after the event */
    clt_site site;       /* the call that caused it, or 0 */
    bool owns_memory;    /* `bytes` is device memory that no other object counts */
} clt_object_event;

typedef void (*clt_object_callback)(const clt_object_event *event, void *user);

/* The driver has made an object, or a platform or device is first seen. The program has yet to. */
CLT_API clt_observer *clt_on_created(clt_object_callback callback, void *user,
                                     const clt_observer_options *options);

/* The program took another reference, or got one back because its release failed. */
CLT_API clt_observer *clt_on_retained(clt_object_callback callback, void *user,
                                      const clt_observer_options *options);

/* The program releases, frees or unmaps. The driver has not seen it yet: the handle is good. */
CLT_API clt_observer *clt_on_released(clt_object_callback callback, void *user,
                                      const clt_observer_options *options);

/*
 * The program's last reference and the object's last child are gone. A child comes before the
 * parent that it kept alive. The handle must not be used, and another thread may already have it
 * anew.
 */
CLT_API clt_observer *clt_on_destroyed(clt_object_callback callback, void *user,
                                       const clt_observer_options *options);

/* --- Findings --- */

/* One about no object, such as a failed call, has CLT_KIND_COUNT for its kinds. No id of 0.1.0 is.
 */
typedef struct clt_finding_event {
    size_t size;
    void *handle;
    clt_finding_id id;
    clt_kind kind;     /* what the object is; for an unknown handle, what the call wanted */
    clt_kind expected; /* what the call wanted */
    int argument;      /* the index of the kernel argument concerned, or -1 */
    clt_site created;  /* each of these three is 0 where it does not apply */
    clt_site released;
    clt_site used;
    bool is_error;   /* else it is a note */
    bool suppressed; /* always false for a leak: those meet the suppressions in the report */
    size_t bytes;
    const char *name;  /* from clt_set_name, or NULL; for repeated misuse, the first object's */
    const char *label; /* a kernel's name, or NULL */
    /* Since 0.2.0. Each is 0, NULL or CLT_KIND_COUNT where it does not apply. */
    clt_site other; /* the creation of a second object that the finding names, or an earlier call */
    clt_kind other_kind;
    clt_site context; /* the creation of each object's context, where those differ */
    clt_site other_context;
    int error;         /* the CL_ code that a failed call returned */
    bool is_suspected; /* it is not proven, though others of its id are */
    const char *cause; /* one line for people; for repeated misuse, the first occurrence's */
} clt_finding_event;

typedef void (*clt_finding_callback)(const clt_finding_event *event, void *user);

/*
 * Each occurrence of misuse, before the call is forwarded or once it has failed; and each leaked
 * object, after all of the program's exit code. By then every destructor has run, a plug-in's too,
 * and the driver may crash.
 */
CLT_API clt_observer *clt_on_finding(clt_finding_callback callback, void *user,
                                     const clt_observer_options *options);

/*
 * The same for the ids below `id_count`. Through the macro, an observer gets only the ids of the
 * headers that it was built with, so an array of CLT_FINDING_COUNT stays large enough in a later
 * release. The function clt_on_finding itself gives those of 0.1.0.
 */
CLT_API clt_observer *clt_on_finding_below(unsigned id_count, clt_finding_callback callback,
                                           void *user, const clt_observer_options *options);
#define clt_on_finding(...) clt_on_finding_below(CLT_FINDING_COUNT, __VA_ARGS__)

/* --- The process --- */

typedef struct clt_process_event {
    size_t size;
    const char *program; /* its argv[0] */
    bool abrupt;         /* on replay, at its end: it was killed, or skipped its exit code */
} clt_process_event;

typedef void (*clt_process_callback)(const clt_process_event *event, void *user);

/* Tracking starts: once plug-ins are loaded, and again at a forked child's first tracked object. */
CLT_API clt_observer *clt_on_process_start(clt_process_callback callback, void *user,
                                           const clt_observer_options *options);

/* The last event of a process, after its leaks. The place for a plug-in to print its results. */
CLT_API clt_observer *clt_on_process_end(clt_process_callback callback, void *user,
                                         const clt_observer_options *options);

/* --- The dispatch --- */

typedef enum clt_chain_state {
    CLT_CHAIN_UNKNOWN,     /* there is no event of that name */
    CLT_CHAIN_UNOBSERVED,  /* one load and a branch */
    CLT_CHAIN_MONOMORPHIC, /* one guard and one call */
    CLT_CHAIN_POLYMORPHIC, /* a loop over the observers */
} clt_chain_state;

typedef enum clt_rewrite_reason {
    CLT_REWRITE_ADDED,
    CLT_REWRITE_MERGED,   /* an observer was added again */
    CLT_REWRITE_UNMERGED, /* one of an observer's several adds was undone */
    CLT_REWRITE_REMOVED,
} clt_rewrite_reason;

typedef struct clt_rewrite_event {
    size_t size;
    const char *event;            /* as clt_chain_describe takes it */
    const clt_observer *observer; /* to compare only */
    clt_rewrite_reason reason;
    clt_chain_state before;
    clt_chain_state after;
    size_t observers; /* how many the event now has */
} clt_rewrite_event;

typedef void (*clt_rewrite_callback)(const clt_rewrite_event *event, void *user);

/*
 * An event's observers changed. A change made inside a callback is told when the event that it was
 * handling is over, unless that was a rewrite: then it is not told.
 */
CLT_API clt_observer *clt_on_rewrite(clt_rewrite_callback callback, void *user,
                                     const clt_observer_options *options);

/*
 * The state of an event's chain of observers. `event` is what follows "clt_on_": "created", say, or
 * "clFinish_exit". Unless `size` is 0, one line goes to `text`, cut to fit:
 *
 *     created: polymorphic: meter [buffer image, priority 5, added 2 times], rest [fallback]
 */
CLT_API clt_chain_state clt_chain_describe(const char *event, char *text, size_t size);

CLT_END_DECLS

#endif
