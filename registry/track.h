/*
 * What the wrappers tell the registry.
 *
 * A wrapper checks its arguments and records a release before it forwards, and records everything
 * else after the driver has succeeded. No lock is held between these calls. A NULL handle is the
 * driver's to reject, so every function here passes over one.
 *
 * For the hottest wrappers, lifetime/create.h, retain.h and release.h have the same code as
 * NAME_inline. Kernel arguments and launches are in lifetime/kernel.h, and the checks in checks/.
 */
#ifndef CLT_REGISTRY_TRACK_H
#define CLT_REGISTRY_TRACK_H

#include "registry/store/call.h"

/*
 * Reads the options, opens the ledger, loads plug-ins and arms the report at exit. Each way in
 * calls it before its first tracked call. It is repeatable, and may be re-entered by a plug-in. In
 * a forked child the functions below start again by themselves.
 */
void clt_track_start(void);

/* Some device takes any host pointer as shared memory, so a freed pointer proves nothing. */
void clt_track_system_pointers(void);

/* --- Creation --- */

/*
 * Records a new object with one reference. `parent` is the handle that it keeps alive, or NULL: its
 * buffer, program or queue if it has one, else its context; a device's is its device or platform.
 * `detail` is a sub-buffer's origin, an event's label or the host memory that an object uses, or
 * CLT_COARSE_GRAINED; else 0. An object that is held already, of a kind that repeats, gains a
 * reference instead.
 */
void clt_track_create(struct clt_call call, clt_kind kind, const void *handle, const void *parent,
                      uint64_t bytes, uint64_t detail);

/* The same for a command's event. */
void clt_track_event(struct clt_call call, const void *event, const void *queue, clt_ref label);

/* Records a kernel. `name` may be NULL. */
void clt_track_create_kernel(struct clt_call call, const void *kernel, const void *program,
                             const char *name);

/* Records a kernel with the program, name and arguments of `source`. */
void clt_track_clone_kernel(struct clt_call call, const void *kernel, const void *source);

/*
 * Says, once and right after its creation, that `holder` also keeps these alive: a context its
 * sub-devices, a command buffer its further queues.
 */
void clt_track_hold(const void *holder, const void *handles, size_t count);

/* A query returned `handle`, which is no platform or device: so it exists, whatever we counted. */
void clt_track_borrowed(const void *handle);

/* The program can see the driver destroy `handle`, by a destructor callback or a host pointer. */
void clt_track_watch(const void *handle);

/* The program is calling a function outside the model, which may create objects unseen. */
void clt_track_unmodelled(const char *name);

/* The call is being made to fail. */
void clt_track_injected(struct clt_call call);

/* --- References --- */

/* After a retain has succeeded. The handle was checked before it. */
void clt_track_retain(struct clt_call call, const void *handle);

enum clt_release_step {
    CLT_RELEASE_UNTRACKED, /* forward it; there is nothing to finish */
    CLT_RELEASE_REFUSED,
    CLT_RELEASE_SHARED,  /* the program holds further references */
    CLT_RELEASE_LAST,    /* its last reference, and nothing keeps the object alive */
    CLT_RELEASE_OUTLIVED /* its last reference, and children may keep the object alive */
};

struct clt_release_ticket {
    enum clt_release_step step;
    clt_ref ref;
    struct clt_record *record;
    uint64_t state;   /* the record's, before the release */
    clt_ref retained; /* its latest retain, to put back if the driver fails the release */
    clt_kind kind;
    clt_kinds kinds; /* those that it may be of, for the compiler to know */
    struct clt_thread_state *self;
};

/* Checks and records a release or a free. Unless it is refused, forward it and then end it. */
struct clt_release_ticket clt_track_release_begin(struct clt_call call, const void *handle,
                                                  enum clt_handle_type type);
void clt_track_release_end(struct clt_release_ticket ticket, bool succeeded);

/* Whether the ticket's object, or one that it keeps alive, is watched. Ask before ending it. */
bool clt_track_release_is_watched(struct clt_release_ticket ticket);

/* --- Mappings, counted for each object and pointer. For SVM, `object` is the pointer too. --- */

void clt_track_map(struct clt_call call, const void *object, const void *pointer, uint64_t bytes);
struct clt_release_ticket clt_track_unmap_begin(struct clt_call call, const void *object,
                                                const void *pointer);

/* As clt_track_release_begin, for a command that frees an allocation when it runs. */
struct clt_release_ticket clt_track_enqueued_release_begin(struct clt_call call, const void *handle,
                                                           enum clt_handle_type type);

/* --- User events, which can hold commands back or terminate them --- */

/* After one has been created. */
void clt_track_user_event(const void *event);
/* Before one is set, which `fails` if that is to an error. It counts as set from here on. */
void clt_track_user_event_setting(const void *event, bool fails);
/* After one has been set to anything. */
void clt_track_user_event_set(void);

/* --- Callbacks --- */

/*
 * Keeps the record of a live object from dying while a callback that receives it is pending. The
 * driver is not told. Returns 0 if it is not live; the functions below accept that.
 */
clt_object_id clt_track_pin(const void *handle);
void clt_track_unpin(clt_object_id pin);

/* A callback of the program's, from when it is set. */
struct clt_callback {
    clt_object_id object; /* that it receives, or 0; a destructor's is dead when it runs */
    clt_ref site;         /* of the call that set it */
    uint32_t function;    /* of that call: a clt_function */
    pid_t process;        /* in whose ledger `object` and `site` have their meaning */
};

struct clt_callback clt_track_callback(struct clt_call call, const void *handle);

/*
 * Every callback runs between these, and they nest. On this thread, using the object `pin` is then
 * no finding. `status` is what an event's callback is told, and CL_COMPLETE for any other.
 */
struct clt_callback_scope clt_track_callback_begin(const struct clt_callback *callback,
                                                   clt_object_id pin, cl_int status);
void clt_track_callback_end(const struct clt_callback_scope *outer);

/* --- Kernel arguments --- */

enum clt_argument_class {
    CLT_ARGUMENT_UNKNOWN,
    CLT_ARGUMENT_SCALAR,
    CLT_ARGUMENT_OBJECT, /* no scalar, and perhaps one of the following */
    CLT_ARGUMENT_BUFFER,
    CLT_ARGUMENT_IMAGE,
    CLT_ARGUMENT_PIPE,
    CLT_ARGUMENT_SAMPLER,
    CLT_ARGUMENT_QUEUE,
};

/* The kinds whose handles suit such an argument. */
clt_kinds clt_kinds_taken(enum clt_argument_class class);

/* Asks the driver about an argument of a held kernel, when that is first given a handle. */
typedef enum clt_argument_class (*clt_argument_probe)(const void *kernel, unsigned index);
void clt_track_set_probe(clt_argument_probe function);

#endif
