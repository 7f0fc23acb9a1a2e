/*
 * What the wrappers tell the registry.
 *
 * A wrapper checks its arguments and records a release before it forwards, and records everything
 * else after the driver has succeeded. No lock is held between these calls. A NULL handle is the
 * driver's to reject, so every function here passes over one. Those that return bool give false
 * when the call must be refused (on-misuse=refuse) with the matching CL_INVALID_* code.
 */
#ifndef CLT_REGISTRY_TRACK_H
#define CLT_REGISTRY_TRACK_H

#include "registry/layout.h"
#include "registry/lifetime/kernel.h"
#include "registry/store/index.h"

/* The OpenCL call under way. It is passed by value, in two registers. */
struct clt_call {
    const void *frame; /* of a function of ours that is running on this thread, or NULL */
    clt_ref site;      /* used when there is no frame */
    uint32_t function; /* clt_function */
};

#define CLT_CALL(function) ((struct clt_call){__builtin_frame_address(0), 0, (function)})

/*
 * Reads the options, opens the ledger, loads plug-ins and arms the report at exit. Each way in
 * calls it before its first tracked call. It is repeatable, and may be re-entered by a plug-in. In
 * a forked child the functions below start again by themselves.
 */
void clt_track_start(void);

/* Opens the ledger only, for a registry on its own: no options, plug-ins, printing or report. */
void clt_track_start_offline(void);

/* The site of `call`, captured now. */
clt_ref clt_call_site(struct clt_call call);

/* A call that may outlive its frame, or go to another thread. */
static inline struct clt_call clt_call_keep(struct clt_call call)
{
    return (struct clt_call){NULL, clt_call_site(call), call.function};
}

/* --- Checks --- */

bool clt_track_use_slow(struct clt_call call, const void *handle, enum clt_handle_type type);

static CLT_ALWAYS_INLINE bool clt_track_use(struct clt_call call, const void *handle,
                                            enum clt_handle_type type)
{
    return clt_likely(clt_index_says_held(handle, type)) || clt_track_use_slow(call, handle, type);
}

/* `handles` is an array of `count` handles, or NULL. */
bool clt_track_use_list(struct clt_call call, const void *handles, size_t count,
                        enum clt_handle_type type);

/* A pointer that must lie in SVM or USM. Only the start of a freed allocation is reported. */
bool clt_track_use_pointer(struct clt_call call, const void *pointer);

/* Some device takes any host pointer as shared memory, so a freed pointer proves nothing. */
void clt_track_system_pointers(void);

/* --- Creation --- */

/*
 * Records a new object with one reference. `parent` is the handle that it keeps alive, or NULL: its
 * buffer, program or queue if it has one, else its context; a sub-device's is its device.
 * `detail` is a sub-buffer's origin or an event's label, else 0. A queue that is already held (the
 * default device queue) gains a reference instead.
 */
void clt_track_create(struct clt_call call, clt_kind kind, const void *handle, const void *parent,
                      uint64_t bytes, uint64_t detail);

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

/* Records a platform, or a root device of `platform` (which may be NULL), unless it is live. */
void clt_track_root(struct clt_call call, clt_kind kind, const void *handle, const void *platform);

/* A query returned `handle`, which is no platform or device: so it exists, whatever we counted. */
void clt_track_borrowed(const void *handle);

/* The program can see the driver destroy `handle`: it has a destructor callback or a host pointer.
 */
void clt_track_watch(const void *handle);

/* The program fetched a function outside the model, which may create objects unseen. */
void clt_track_unmodelled(const char *name);

/* The call is being made to fail. */
void clt_track_injected(struct clt_call call);

/* --- References --- */

/* After a retain has succeeded. Check the handle with clt_track_use before it. */
void clt_track_retain(struct clt_call call, const void *handle);

enum clt_release_step {
    CLT_RELEASE_UNTRACKED, /* forward it; there is nothing to finish */
    CLT_RELEASE_REFUSED,
    CLT_RELEASE_SHARED,  /* the program holds further references */
    CLT_RELEASE_LAST,    /* its last reference, and nothing keeps the object alive */
    CLT_RELEASE_OUTLIVED /* its last reference, and children may keep the object alive */
};

struct clt_release_ticket {
    clt_ref record;
    uint32_t generation;
    clt_ref retained;
    enum clt_release_step step;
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

/* --- Callbacks --- */

/*
 * Keeps the record of a live object from dying while a callback that receives it is pending. The
 * driver is not told. Returns 0 if it is not live; the functions below accept that.
 */
uint64_t clt_track_pin(const void *handle);
void clt_track_unpin(uint64_t pin);

/* Between these, on this thread, using the pinned object is no finding. They nest. */
uint64_t clt_track_callback_begin(uint64_t pin);
void clt_track_callback_end(uint64_t outer);

/* --- Kernel arguments --- */

enum clt_argument_class {
    CLT_ARGUMENT_UNKNOWN,
    CLT_ARGUMENT_SCALAR,
    CLT_ARGUMENT_OBJECT,
};

/* Asks the driver about an argument of a held kernel. It is called only before a finding. */
typedef enum clt_argument_class (*clt_argument_probe)(const void *kernel, unsigned index);
void clt_track_set_probe(clt_argument_probe function);

struct clt_binding {
    struct clt_argument
        *slot;       /* where to store `object` if the driver accepts the argument, or NULL */
    uint64_t object; /* CLT_BINDING_REFUSED if the call must be refused */
};

#define CLT_BINDING_REFUSED UINT64_MAX

/*
 * Checks `kernel`, and `value` in case it is a handle. `value` is the argument's bytes if it has
 * the size of a handle, else NULL. With `is_pointer` it is an SVM or USM pointer.
 */
struct clt_binding clt_track_argument_begin(struct clt_call call, const void *kernel,
                                            unsigned index, const void *value, bool is_pointer);

static inline void clt_track_argument_end(struct clt_binding binding, bool succeeded)
{
    if (succeeded && binding.slot)
        clt_argument_set(binding.slot, binding.object);
}

struct clt_launch {
    clt_ref label; /* the kernel's name: the `detail` of the launch's event */
    bool allowed;
};

/* Checks `kernel` and the arguments that it was given. */
struct clt_launch clt_track_launch(struct clt_call call, const void *kernel);

#endif
