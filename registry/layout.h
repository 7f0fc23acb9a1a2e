/* The registry's items in the ledger, and what they mean. Readers include only this of it. */
#ifndef CLT_REGISTRY_LAYOUT_H
#define CLT_REGISTRY_LAYOUT_H

#include <cltrack/kinds.h>

#include "core/atomic.h"
#include "core/ledger/layout.h"
#include "model/findings.h"
#include "model/kinds.h"
#include "model/names.h"

_Static_assert(CLT_GAP_MEMORY == CLT_LEDGER_GAP_MEMORY, "the model's first gap is the storage's");

/*
 * Raise the number with any change to this layout or the storage's. The fingerprint is added since
 * the ledger names functions, kinds and findings by their numbers in the model.
 */
#define CLT_LEDGER_VERSION (8 + CLT_MODEL_FINGERPRINT)

enum clt_phase {
    CLT_PHASE_FREE,
    CLT_PHASE_BUILDING, /* one thread is writing it; the other fields mean nothing */
    CLT_PHASE_HELD,
    CLT_PHASE_KEPT_ALIVE, /* released, and kept alive */
    CLT_PHASE_DYING,      /* its last release is under way; only that thread changes its state */
    CLT_PHASE_DEAD,
};

/*
 * A record's state is one word. From bit 0: references (31), IN_HISTORY (1), phase (4), and the
 * generation (28), which counts the objects that the record has stood for.
 */
#define CLT_REFERENCES_MAX UINT32_C(0x7fffffff) /* a count that reaches this stays there */
#define CLT_STATE_IN_HISTORY (UINT64_C(1) << 31)
#define CLT_STATE_PHASE_SHIFT 32
#define CLT_STATE_GENERATION_SHIFT 36

static inline uint32_t clt_state_references(uint64_t state)
{
    return (uint32_t)state & CLT_REFERENCES_MAX;
}

static inline enum clt_phase clt_state_phase(uint64_t state)
{
    return (enum clt_phase)((state >> CLT_STATE_PHASE_SHIFT) & 15);
}

static inline uint32_t clt_state_generation(uint64_t state)
{
    return (uint32_t)(state >> CLT_STATE_GENERATION_SHIFT);
}

static inline bool clt_state_is_live(uint64_t state)
{
    return clt_state_phase(state) == CLT_PHASE_HELD ||
           clt_state_phase(state) == CLT_PHASE_KEPT_ALIVE;
}

enum clt_record_flag {
    CLT_RECORD_IGNORED = 1 << 0,     /* never a leak */
    CLT_RECORD_OWNS_MEMORY = 1 << 1, /* its bytes are device memory that no other record counts */
    CLT_RECORD_NEEDS_TOMBSTONE = 1 << 2,  /* a kernel or the object API refers to it by its id */
    CLT_RECORD_WATCHED = 1 << 3,          /* the program can see when the driver destroys it */
    CLT_RECORD_SEEN_AFTER_DEATH = 1 << 4, /* dead by our count, but there is a sign that it lives */
    CLT_RECORD_IN_DOUBT = 1 << 5,         /* the command that made or ended it may not have run */
    CLT_RECORD_REACHABLE = 1 << 6, /* the scan at exit found its handle in the program's memory */
    CLT_RECORD_DETACHED = 1 << 7,  /* the object API's cascades pass over it */
};

/*
 * One object. Records are never unmapped or put to another use, and a live record's parent is live.
 * Platforms and root devices are held for ever and are never leaks.
 */
struct clt_record {
    uint64_t handle; /* for a mapping, a key made of its object and pointer */
    uint64_t state;
    uint64_t bytes;
    union {
        uint64_t detail;   /* whichever of these the kind has, or 0 */
        uint64_t origin;   /* of a sub-buffer */
        uint64_t host;     /* of a buffer or image: the memory that it was told to use */
        uint64_t pointer;  /* of a mapping */
        uint64_t label;    /* of an event: its kernel's name, a blob; the top half is private */
        uint64_t children; /* of a shared parent; private to the writer */
        struct clt_arguments *arguments;      /* of a kernel; private to the writer */
        struct clt_recorded_launch *launches; /* of a command buffer; private to the writer */
        uint64_t map_filter;                  /* of an allocation; private to the writer */
    };
    clt_ref parent;
    clt_ref created;   /* site */
    clt_ref last_site; /* site: while held, the latest retain or 0; after that, the last release */
    clt_ref details;
    uint32_t epoch; /* clt_summary.epoch at its creation */
    uint32_t thread;
    uint8_t kind;
    uint8_t flags;
    uint16_t api_references; /* the object API's share of the references */
    /* The rest is private to the writer. */
    uint32_t dependents;
    clt_ref first_child;
    uint32_t list;
    clt_ref previous;
    clt_ref next;
};

#define CLT_RECORDS_PER_BLOCK                                                                      \
    ((CLT_LEDGER_BLOCK_SIZE - sizeof(struct clt_block)) / sizeof(struct clt_record))

/*
 * Copies the public fields of a record that another thread or process may be writing. Returns false
 * if it holds no object, or changed phase or generation meanwhile.
 */
static inline bool clt_record_read(const struct clt_record *record, struct clt_record *copy)
{
    uint64_t before = clt_load_acquire(record->state);
    if (clt_state_phase(before) < CLT_PHASE_HELD || clt_state_phase(before) > CLT_PHASE_DEAD)
        return false;
    *copy = (struct clt_record){
        .handle = clt_load_acquire(record->handle),
        .bytes = clt_load_acquire(record->bytes),
        .detail = clt_load_acquire(record->detail),
        .parent = clt_load_acquire(record->parent),
        .created = clt_load_acquire(record->created),
        .last_site = clt_load_acquire(record->last_site),
        .details = clt_load_acquire(record->details),
        .epoch = clt_load_acquire(record->epoch),
        .thread = clt_load_acquire(record->thread),
        .kind = clt_load_acquire(record->kind),
        .flags = clt_load_acquire(record->flags),
        .api_references = clt_load_acquire(record->api_references),
    };
    copy->state = clt_load(record->state);
    return clt_state_phase(copy->state) == clt_state_phase(before) &&
           clt_state_generation(copy->state) == clt_state_generation(before);
}

/* Whether a copy from clt_record_read is a leak, among the objects made from epoch `since` on. */
static inline bool clt_record_is_leak(const struct clt_record *record, uint32_t since)
{
    return clt_state_phase(record->state) == CLT_PHASE_HELD &&
           !clt_kind_has(record->kind, CLT_TRAIT_ROOT) && !(record->flags & CLT_RECORD_IGNORED) &&
           record->epoch >= since;
}

/* How many objects a held record stands for. Repeated maps give one pointer, and so share one. */
static inline uint32_t clt_record_count(const struct clt_record *record)
{
    return record->kind == CLT_MAPPING ? clt_state_references(record->state) : 1;
}

static inline uint64_t clt_record_bytes(const struct clt_record *record)
{
    uint64_t bytes;
    return __builtin_mul_overflow(record->bytes, clt_record_count(record), &bytes) ? UINT64_MAX
                                                                                   : bytes;
}

#define CLT_RETAIN_SITES 7
#define CLT_NAME_CELL_SIZE 256

/* What few records need. It goes to another record once its own is dead and reused. */
struct clt_details {
    clt_ref name;  /* CLT_NAME_CELL_SIZE bytes of text, which a rename rewrites in place */
    clt_ref label; /* blob: a kernel's name */
    clt_ref holds; /* blob: an array of the records it keeps alive besides its parent */
    clt_ref retained[CLT_RETAIN_SITES]; /* distinct earlier retain sites, up to the first 0 */
    /* Private to the writer. */
    struct clt_attachment *attachment;
    uint64_t source;  /* of a program: the hash of its source, or 0 */
    uint64_t foreign; /* of an object made unseen: the hash of the driver's answers; else 0 */
    clt_ref next_free;
    clt_ref gate; /* of a user event or a queue; it stays with the details */
};

/* A label is a kernel's name. Events are too many to have details, so theirs is in the record. */
static inline bool clt_label_is_in_record(clt_kind kind)
{
    return kind == CLT_EVENT;
}

/* The label's blob, or 0. `details` are the record's, or NULL if it has none. */
static inline clt_ref clt_record_label(const struct clt_record *record,
                                       const struct clt_details *details)
{
    if (clt_label_is_in_record(clt_load(record->kind)))
        return (clt_ref)clt_load(record->label);
    return details ? clt_load_acquire(details->label) : 0;
}

/* A holdup says that a command or a thread depends on a gate, which was shut at the time. */
struct clt_holdup {
    uint64_t shut; /* the gate's ref above its `opened`, or 0; void once that has changed */
    clt_ref site;  /* that made the event behind the gate */
    uint32_t step; /* of the command that is held up, in its own queue */
};

#define CLT_HOLDUPS 6

struct clt_holdups {
    uint32_t count;
    struct clt_holdup items[CLT_HOLDUPS];
};

static inline uint64_t clt_shut(clt_ref gate, uint32_t opened)
{
    return (uint64_t)gate << 32 | opened;
}

static inline clt_ref clt_shut_gate(uint64_t shut)
{
    return (clt_ref)(shut >> 32);
}

enum clt_gate_state {
    CLT_GATE_UNKNOWN,
    CLT_GATE_IN_ORDER, /* these two are a queue's */
    CLT_GATE_OUT_OF_ORDER,
    CLT_GATE_UNSET, /* and these a user event's */
    CLT_GATE_ABANDONED,
};

/* A gate holds commands back until it is opened: a user event is set, or a queue is flushed. */
struct clt_gate {
    uint32_t step;    /* it rises with each opening, and around each command that is held up */
    uint32_t opened;  /* the step at the latest opening */
    uint32_t state;   /* clt_gate_state */
    uint32_t waiters; /* the commands and threads that wait for a user event, */
    clt_ref awaited;  /* and the site of the first */
    struct clt_holdups holdups; /* of a queue's commands */
};

static inline void clt_gate_open(struct clt_gate *gate)
{
    uint32_t step = clt_load(gate->step) + 1;
    clt_store(gate->step, step);
    clt_store(gate->opened, step);
}

/* Misuse, counted by all of id, kind and sites. */
struct clt_ledger_finding {
    uint64_t count;
    uint64_t handle; /* this field and the next three describe the first object */
    uint64_t bytes;
    clt_ref name;  /* blob */
    clt_ref label; /* blob: its kernel name; for a stale argument, the launched kernel's */
    clt_ref next;  /* the next older finding */
    clt_ref created;
    clt_ref released;
    clt_ref used;
    clt_ref other;   /* the creation of a second object that it names, or an earlier call */
    clt_ref context; /* the creation of each object's context, where those differ */
    clt_ref other_context;
    clt_ref cause;      /* blob; this and the next are of the first occurrence */
    clt_ref cause_site; /* an earlier call that the cause speaks of */
    int32_t error;      /* that the call returned, or 0 */
    int32_t argument;   /* the index of a kernel argument, or -1 */
    uint8_t id;         /* clt_finding_id */
    /* Each kind is CLT_KIND_COUNT where there is no such object. */
    uint8_t kind; /* what it is; for an unknown handle, what the call expected */
    uint8_t other_kind;
    uint8_t is_suspected;
    uint8_t expected; /* the clt_kind that the call wanted */
    uint8_t printed;  /* 1 once this finding, or another of its id and `used` site, is printed */
};

static inline bool clt_misuses_are_same(const struct clt_ledger_finding *one,
                                        const struct clt_ledger_finding *other)
{
    return one->id == other->id && one->used == other->used && one->kind == other->kind &&
           one->created == other->created && one->released == other->released &&
           one->other == other->other && one->argument == other->argument &&
           one->error == other->error && one->is_suspected == other->is_suspected;
}

static inline clt_ref clt_misuse_other(const struct clt_ledger_finding *misuse)
{
    return misuse->other ? misuse->other : misuse->cause_site;
}

/* Whether it is an error before any option has its say. */
static inline bool clt_misuse_is_proven_error(const struct clt_ledger_finding *misuse)
{
    return clt_finding_is_error(misuse->id, false) && !misuse->is_suspected;
}

/* What only one thread writes. */
struct clt_ledger_thread {
    uint64_t created; /* objects, without platforms and root devices */
    uint64_t inside;  /* the call that it has passed to the driver, or 0 */
    clt_ref next;
    uint32_t blocked_in; /* one more than the function whose wait has these holdups, or 0 */
    struct clt_holdups holdups;
};

/*
 * `inside` is one word, so that a thread cannot die between its parts. It has one more than the
 * function, and above that the call's site or, where no stack was taken, its return address.
 */
#define CLT_INSIDE_HAS_SITE 0x8000
#define CLT_INSIDE_SHIFT 16

static inline uint64_t clt_inside_word(unsigned function, clt_ref site, const void *return_address)
{
    uint64_t place = site ? (uint64_t)site << CLT_INSIDE_SHIFT | CLT_INSIDE_HAS_SITE
                          : (uintptr_t)return_address << CLT_INSIDE_SHIFT;
    return place + function + 1;
}

static inline unsigned clt_inside_function(uint64_t inside)
{
    return (unsigned)(inside % CLT_INSIDE_HAS_SITE) - 1;
}

/* What the header's `root` leads to. */
struct clt_summary {
    uint32_t epoch; /* from 1; clt_mark_now and each new peak of memory add one */
    /*
     * The most device memory that was live just before some was freed; if more is live now, now is
     * the peak. It was held by the live OWNS_MEMORY records with `epoch < peak_epoch`, and by
     * `peak_bytes`, since freed, of each site whose `peak_epoch` equals this one.
     */
    uint32_t peak_epoch;
    uint64_t peak_bytes;
    uint64_t peak_time;       /* CLOCK_MONOTONIC, in nanoseconds */
    clt_ref findings;         /* the newest */
    clt_ref threads;          /* the newest */
    clt_ref injected;         /* the site of the call that `fail` or `fail-site` made fail */
    clt_ref unmodelled;       /* blob: the first extension function called from outside the model */
    uint8_t exit_status;      /* once the header says `exited` */
    uint8_t was_scanned;      /* 1 once each leak that is still reachable has its flag */
    uint8_t checks;           /* the optional checks that run, as clt_optional_check bits */
    uint8_t suggested_checks; /* those that would have something to look at */
    /* The latest user event that was released unset, and its context's record and generation. */
    struct clt_holdup abandoned;
    clt_ref abandoned_in;
    uint32_t abandoned_generation;
};

#endif
