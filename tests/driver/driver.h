/*
 * What the files of the test driver share.
 *
 * The generated skeleton counts each call, checks its handles, and makes its event. In between it
 * calls driver_FUNCTION, if a file here defines that, with an `errcode_ret` that is never NULL and
 * already holds CL_SUCCESS. Counts are atomic and locks are few, since each lock would order the
 * program's threads and hide the tracker's races from ThreadSanitizer.
 */
#ifndef TESTS_DRIVER_DRIVER_H
#define TESTS_DRIVER_DRIVER_H

#include <stdatomic.h>
#include <string.h>

#include "tests/driver/control.h"
#include "tests/driver/skeleton.h"

#define EXPORTED __attribute__((visibility("default")))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The last three parameters of a command, which the skeleton deals with. */
#define EVENT_PARAMETERS cl_uint wait_count, const cl_event *wait_list, cl_event *event

/* Gives a function the behaviour of another that the same file defines. */
#define SAME_AS(function, other)                                                                   \
    __typeof__(driver_##function) driver_##function __attribute__((alias("driver_" #other)))

#define MEMORY_KINDS                                                                               \
    (CLT_KIND_BIT(CLT_BUFFER) | CLT_KIND_BIT(CLT_SUB_BUFFER) | CLT_KIND_BIT(CLT_IMAGE) |           \
     CLT_KIND_BIT(CLT_PIPE))
#define DEVICE_KINDS (CLT_KIND_BIT(CLT_DEVICE) | CLT_KIND_BIT(CLT_SUB_DEVICE))

/* The type of every extension's command, since old headers lack the real values. */
#define EXTENSION_COMMAND 0x4000

#define LARGEST_GROUP 256
#define LOCAL_MEMORY_SIZE 32768
#define LONGEST_IMAGE_SIDE 16384
#define SUB_BUFFER_ALIGNMENT 128
#define LARGEST_ALLOCATION ((size_t)16 << 30)

/* --- Settings (control.c) --- */

struct settings {
    atomic_bool reuse;
    atomic_bool crash_on_stale;
    _Atomic enum test_callbacks callbacks;
    const char *platforms;
    unsigned version; /* 300 for OpenCL 3.0 */
    cl_version command_buffer_version;
    bool system_svm;
    bool svm_atomics;
};

extern struct settings settings;

/* Counts a call, and returns the error that it must fail with, or CL_SUCCESS. */
cl_int call_enter(unsigned function);
/* Counts a misuse, crashes if it is told to, and returns `error`. */
cl_int call_stale(cl_int error);

/* Guards the lists that threads share. It is never held during a callback. */
void driver_lock(void);
void driver_unlock(void);

/* Zeroed memory, or an abort. */
void *allocate(size_t size);
void *duplicate(const void *bytes, size_t size);

/* --- Objects (object.c) --- */

struct mapping {
    void *pointer;
    struct mapping *next;
};

struct memory {
    cl_mem_flags flags;
    cl_mem_object_type type;
    size_t size;
    size_t origin;
    void *host;
    char *_Atomic storage; /* made at the first access, so that large buffers cost nothing */
    cl_image_format format;
    size_t extent[3];
    size_t element_size;
    struct mapping *mappings;
};

struct argument {
    char name[32];
    char type[32];
    cl_kernel_arg_address_qualifier space;
    bool is_pipe;
    size_t size;
    char value[16];
};

struct object {
    const void *dispatch;   /* first, for the loader; it stays when the object dies */
    _Atomic clt_kinds bit;  /* CLT_KIND_BIT of its kind, or 0 once dead */
    atomic_uint held;       /* the program's references */
    atomic_uint references; /* those and the driver's own */
    struct object *next_free;
    /* From here on, all is zeroed for each new object. */
    clt_kind kind;
    struct object *parent;
    struct object **members; /* kept alive too: a context's devices, a command buffer's queues */
    unsigned member_count;
    struct callback *destructors;
    void (*finalize)(struct object *object);
    union {
        struct {
            cl_device_type type;
            cl_uint units;
        } device;
        struct {
            struct object *default_queue;
            void (*notify)(const char *, const void *, size_t, void *);
            void *user;
        } context;
        struct {
            struct object *device;
            cl_command_queue_properties properties;
        } queue;
        struct memory memory;
        struct {
            cl_bool normalized;
            cl_addressing_mode addressing;
            cl_filter_mode filter;
        } sampler;
        struct {
            char *source;
            char *options;
            char *log;
            cl_build_status status;
        } program;
        struct {
            char *name;
            struct argument *arguments;
            cl_uint argument_count;
            size_t required_size[3];
        } kernel;
        struct {
            cl_command_type type;
            atomic_int status;
            atomic_uint waiting;
            struct callback *callbacks;
        } event;
    };
};

static inline struct object *object_of(const void *handle)
{
    return (struct object *)handle;
}

/* A new object with one reference, which keeps `parent` alive. */
void *object_create(clt_kind kind, void *parent);
void object_set_members(struct object *object, const void *handles, unsigned count);

/* Safe on any value. */
bool object_is(const void *handle, clt_kinds kinds);
cl_int object_check(const void *handle, clt_kinds kinds, cl_int error);
cl_int object_check_list(const void *handles, size_t count, clt_kinds kinds, cl_int error);

/* The program's references. A release without one returns `error`. */
cl_int object_retain(void *handle);
cl_int object_release(void *handle, cl_int error);

/* The driver's own references. */
void object_keep(struct object *object);
void object_drop(struct object *object);

/* The object itself or the nearest of its ancestors that has this kind, or NULL. */
void *object_ancestor(void *handle, clt_kind kind);

extern atomic_ulong live_objects[CLT_KIND_COUNT];

/* --- Callbacks (callback.c) --- */

struct callback {
    void (*run)(struct callback *callback);
    void (*function)(void); /* the program's, to be cast back by `run` */
    void *user;
    struct object *object;
    void *detail;
    cl_int status;
    struct callback *next;
};

/* Runs a callback from the heap where the settings say, then frees it. */
void callback_post(struct callback *callback);
/* Waits for the driver thread. With `held_too`, also runs the held callbacks. */
void callback_drain(bool held_too);
void callback_forget_thread(void);
cl_int callback_add_destructor(void *handle, void (*function)(void), void *user);

/* --- Answers to queries (query.c) --- */

struct query {
    size_t size;
    void *value;
    size_t *size_ret;
};

cl_int answer_bytes(struct query query, const void *bytes, size_t size);
cl_int answer_text(struct query query, const char *text);
cl_int answer_handle(struct query query, const void *handle);
cl_int answer_uint(struct query query, cl_uint value);
/* For size_t, cl_ulong and bit fields. */
cl_int answer_ulong(struct query query, cl_ulong value);

/* Stores `error` and returns NULL. */
void *refuse(cl_int *errcode_ret, cl_int error);

/* --- Others --- */

/* What a creator and a query do when no file defines them. */
void *plain_create(clt_kind kind, const void *parents, unsigned count, size_t bytes,
                   cl_int *errcode_ret);
cl_int plain_answer(struct query query, void *handle, bool count_wanted, clt_kind ancestor);

extern const char driver_extensions[];
cl_int answer_extension_versions(struct query query);
cl_int answer_version(struct query query, const char *prefix);
struct object *platform_or_default(cl_platform_id platform);

/* Gives a command that has taken effect its event, if `event` asks for one. */
void event_for_command(cl_command_queue queue, cl_command_type type, cl_uint wait_count,
                       const cl_event *wait_list, cl_event *event);

struct object *memory_create(clt_kind kind, void *parent, cl_mem_flags flags, size_t size,
                             void *host, cl_int *errcode_ret);
char *memory_bytes(struct object *object);
void mapping_add(struct object *object, void *pointer);
cl_int mapping_remove(struct object *object, void *pointer);
void mapping_clear(struct object *object);
cl_int fill_pattern(void *bytes, size_t size, const void *pattern, size_t pattern_size);

/* One side of a copy of rows and slices. A pitch of 0 means tightly packed. */
struct rectangle {
    char *bytes;
    size_t size;
    const size_t *origin; /* the first in bytes */
    size_t row_pitch;
    size_t slice_pitch;
};

cl_int copy_rectangle(struct rectangle to, struct rectangle from, const size_t *region);

/* The object of the live SVM or USM allocation that starts at `pointer`, or NULL. */
struct object *allocation_find(const void *pointer);

/* Finds the next kernel in a source. Returns the text after its name, or NULL if there is none. */
const char *source_next_kernel(const char *source, char *name, size_t name_size);
/* Reads the argument list that `text` starts with, into an array to free. */
cl_uint source_arguments(const char *text, struct argument **arguments);
/* Reads a reqd_work_group_size that comes before `place` on its line, if there is one. */
void source_required_size(const char *source, const char *place, size_t *sizes);

#endif
