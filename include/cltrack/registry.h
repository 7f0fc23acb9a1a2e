/*
 * Questions to the registry about any raw OpenCL handle.
 *
 * Every function here may be called from any thread and from inside an observer, and none calls the
 * driver. An answer is true of a moment during the call: other threads may change it at once.
 */
#ifndef CLTRACK_REGISTRY_H
#define CLTRACK_REGISTRY_H

#include <cltrack/base.h>
#include <cltrack/kinds.h>

CLT_BEGIN_DECLS

/* The version of the library, such as "0.1.0". */
CLT_API const char *clt_version(void);

typedef enum clt_state {
    CLT_STATE_UNKNOWN,    /* never seen, or dead for so long that it is forgotten */
    CLT_STATE_HELD,       /* the program holds a reference; platforms and root devices always */
    CLT_STATE_KEPT_ALIVE, /* released, but a child or a pending callback still needs it */
    CLT_STATE_DEAD,
} clt_state;

/* An OpenCL function and the stack that called it. Valid for the life of the process; 0 is none. */
typedef uint32_t clt_site;

/* The name of the OpenCL function called at `site`, or NULL for site 0. Never freed. */
CLT_API const char *clt_site_function(clt_site site);

typedef struct clt_stack_frame {
    uintptr_t address;  /* the return address; subtract 1 to land inside the call */
    uintptr_t offset;   /* the same address as the module's ELF file counts it */
    const char *module; /* its path, never freed; NULL for code outside any module */
} clt_stack_frame;

/*
 * Writes up to `capacity` native frames, innermost first, and returns how many the site has. Python
 * and Java frames are left out, so two sites may give the same list.
 */
CLT_API size_t clt_site_frames(clt_site site, clt_stack_frame *frames, size_t capacity);

/* The longest name of an object, in bytes. */
#define CLT_NAME_MAX 255

typedef struct clt_object_info {
    size_t size;         /* sizeof this struct, set by whoever provides the memory */
    void *handle;        /* for SVM, USM and mappings, the pointer */
    uint64_t generation; /* tells apart objects that had the same address; never 0 */
    clt_kind kind;
    clt_state state;
    uint32_t references; /* the program's own, without the driver's internal ones */
    uint32_t thread;     /* the id of the creating thread, as gettid() gives it */
    size_t bytes;        /* 0 where the kind has no size */
    size_t origin;       /* of a sub-buffer's region in its parent; `bytes` is the length */
    void *parent;        /* what it keeps alive; NULL when unknown, and once dead */
    const char *label;   /* the kernel name of a kernel or of a launch's event; never freed */
    clt_site created;
    clt_site retained; /* the latest retain, while held */
    clt_site released; /* the last release, once not held */
    bool ignored;
    char name[CLT_NAME_MAX + 1]; /* from clt_set_name, or empty */
} clt_object_info;

/*
 * Returns the state of `handle`, which is never dereferenced. Unless that is CLT_STATE_UNKNOWN or
 * `info` is NULL, fills the first info->size bytes of `info`, so set that field first:
 *
 *     clt_object_info info = {.size = sizeof info};
 *
 * A mapping is not found by its pointer, which objects can share: list the children of its object.
 */
CLT_API clt_state clt_lookup(const void *handle, clt_object_info *info);

/*
 * Called once for each object, with no lock held, so it may call OpenCL and cltrack. `info` lasts
 * until it returns. Returning false ends the walk. The walks below take NULL to only count, return
 * the number of objects visited, and visit in no particular order. An object made or destroyed
 * during a walk may be left out.
 */
typedef bool (*clt_visitor)(const clt_object_info *info, void *user);

/* Visits the held and kept-alive objects of `kinds`: CLT_ALL_KINDS, or CLT_KIND_BIT values. */
CLT_API size_t clt_each_object(clt_kinds kinds, clt_visitor visit, void *user);

/* Visits the held and kept-alive objects whose parent is `handle`. A platform's are its devices. */
CLT_API size_t clt_each_child(const void *handle, clt_visitor visit, void *user);

typedef struct clt_usage {
    uint64_t live_count; /* held or kept alive */
    uint64_t live_bytes;
    uint64_t peak_count;
    uint64_t peak_bytes;
} clt_usage;

/*
 * The objects of one kind. Live figures are exact when no other thread is in a call. Peaks are
 * exact for one thread; each further thread can put them off by 32 objects and 1 MiB.
 */
CLT_API clt_usage clt_usage_of(clt_kind kind);

/* The same for all that own device memory: buffers, images with their own, pipes, SVM and USM. */
CLT_API clt_usage clt_usage_of_memory(void);

/*
 * Gives a live object a name that reports show. The text is copied; NULL removes it. Returns
 * CL_SUCCESS, CL_OUT_OF_HOST_MEMORY, or CL_INVALID_VALUE when the object is not live or the name
 * is longer than CLT_NAME_MAX.
 */
CLT_API cl_int clt_set_name(const void *handle, const char *name);

/*
 * Never reports this live object as a leak. Its misuse is still reported. Returns CL_SUCCESS, or
 * CL_INVALID_VALUE when it is not live.
 */
CLT_API cl_int clt_ignore(const void *handle);

/*
 * Between these two, the objects that this thread creates are ignored and its misuse is not
 * reported. Tracking and events go on, so counts stay right. Scopes nest; a spare end does nothing.
 */
CLT_API void clt_disable_begin(void);
CLT_API void clt_disable_end(void);

/* A moment in the life of the process. CLT_MARK_START is before every object. */
typedef uint32_t clt_mark;
#define CLT_MARK_START ((clt_mark)0)

CLT_API clt_mark clt_mark_now(void);

/*
 * Visits the objects that any thread made since `mark` and that the program still holds, without
 * ignored ones, platforms and root devices. A unit test asserts that this returns 0.
 */
CLT_API size_t clt_each_held_since(clt_mark mark, clt_visitor visit, void *user);

/*
 * Prints those same objects as leaks, with source lines, where the text report goes. Returns how
 * many there are after suppressions. It does not change the report at exit or the exit status.
 */
CLT_API size_t clt_check_leaks(clt_mark since);

CLT_END_DECLS

#endif
