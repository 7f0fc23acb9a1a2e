/* Memory as commands see it, and the marks that they leave on it. */
#ifndef CLT_REGISTRY_COMMANDS_STATE_MEMORY_H
#define CLT_REGISTRY_COMMANDS_STATE_MEMORY_H

#include "registry/commands/state/clock.h"
#include "registry/commands/state/overlap.h"

/* A command, as a finding names it. */
struct clt_enqueued {
    uint64_t serial; /* counts the calls that enqueue; the commands of a command buffer share one */
    clt_object_id queue, context;
    const void *event; /* that the program took, or NULL */
    clt_ref site;
    clt_ref recorded; /* the site that put it in a command buffer, or 0 */
    clt_ref label;    /* its kernel's name */
    struct clt_stamp stamp;
};

enum clt_deed {
    CLT_DEED_ACCESS,
    CLT_DEED_MAP,
    CLT_DEED_UNMAP,
    CLT_DEED_FREE,
};

/* What one command does to one memory. */
struct clt_footprint {
    struct clt_memory *memory;
    struct clt_rows rows;
    struct clt_range object; /* the part of the memory that the buffer or image has */
    struct clt_mapping *mapping;
    uint8_t deed;
    bool is_write;
    bool is_possible;  /* and not certain, as for a kernel's argument */
    bool is_host_side; /* of a transfer to or from a memory object */
    /* The rest is for a copy that a memory lists. */
    struct clt_enqueued by;
    struct clt_footprint *prev, *next;
};

/* A buffer or an image that is made from no other, an allocation, or all other host memory. */
struct clt_memory {
    unsigned references;
    unsigned history_length, mappings;
    bool is_coarse;                 /* SVM that the host must map */
    bool is_held;                   /* by commands, after its release */
    clt_object_id id;               /* 0 for host memory */
    struct clt_record record;       /* a copy, from its creation */
    struct clt_range host;          /* the program's memory that it was told to use */
    clt_object_id allocation;       /* the SVM that this lies in, or 0 */
    struct clt_footprint *history;  /* of judged commands that may still run, oldest first */
    struct clt_footprint *deferred; /* of those that cannot be judged yet */
    struct clt_clock users;         /* all that were judged, and all before them */
    struct clt_clock forgotten;     /* those that the history had no room for */
};

/* The shadow of a memory object or an allocation: the part of a memory that it stands for. */
struct clt_window {
    struct clt_memory *memory;
    struct clt_range range;
    size_t pixel_size, row_pitch, slice_pitch; /* of an image */
    bool is_read_only;                         /* for kernels */
    bool has_layers_as_rows;                   /* it is an array of 1D images */
    bool is_vague;                             /* it has levels or planes that are not told apart */
};

/* Its offsets are addresses. */
extern CLT_HIDDEN struct clt_memory clt_host_memory;

/* Gives an object a copy of `window`, with a new memory if that has none. NULL if it cannot. */
struct clt_window *clt_window_add(clt_object_id id, const struct clt_window *window);
struct clt_window *clt_window_of(clt_object_id id);

static inline struct clt_memory *clt_memory_retain(struct clt_memory *memory)
{
    memory->references++;
    return memory;
}

void clt_memory_release(struct clt_memory *memory);

/* Whether the host has waited for every command that uses it. */
static inline bool clt_memory_is_idle(const struct clt_memory *memory)
{
    return !memory->deferred && clt_clock_follows(NULL, &memory->users);
}

/* The latest command that uses it and that nobody has waited for, or NULL. */
const struct clt_footprint *clt_memory_pending(const struct clt_memory *memory);

#endif
