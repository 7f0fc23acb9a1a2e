/* One finding of a report. Its text is interned and untrusted, or NULL. */
#ifndef CLT_REPORT_FINDINGS_H
#define CLT_REPORT_FINDINGS_H

#include "model/findings.h"
#include "model/names.h"
#include "report/symbols/backtrace.h"

/* The kind of a finding that is about no object. */
#define CLT_NO_KIND CLT_KIND_COUNT

/* What one of a finding's stacks shows. */
enum clt_role {
    CLT_ROLE_USED,
    CLT_ROLE_RELEASED,
    CLT_ROLE_CREATED,
    CLT_ROLE_RETAINED,
    CLT_ROLE_CONTEXT, /* the creation of the object's context */
    CLT_ROLE_OTHER,   /* that of a finding's second object, or an earlier call */
    CLT_ROLE_OTHER_CONTEXT,
    CLT_ROLE_INJECTED,
    CLT_ROLE_COUNT,
};

/* Objects of one kind from one stack. */
struct clt_holding {
    const struct clt_backtrace *created;
    clt_kind kind;
    uint64_t count;
    uint64_t bytes;
};

/* A node of the ownership tree: released objects that the level above keeps alive. */
struct clt_kept {
    struct clt_holding objects;
    const char *name; /* of the first that has one */
    struct clt_kept *keeps;
    struct clt_kept *next;
};

#define CLT_KEPT_DEPTH_MAX 16

/* A few of the distinct texts that a finding's objects have. */
#define CLT_EXAMPLES_MAX 8
struct clt_examples {
    const char *texts[CLT_EXAMPLES_MAX];
    size_t count;
};

struct clt_region {
    uint64_t origin;
    uint64_t size;
};

#define CLT_RETAINED_SITES_MAX 16

/*
 * The part of a finding that came by exactly these stacks, library frames and latest retain
 * included. Suppressions are matched against each variant alone.
 */
struct clt_variant {
    const struct clt_backtrace *stacks[CLT_ROLE_COUNT];
    const struct clt_backtrace *retained_sites[CLT_RETAINED_SITES_MAX];
    size_t retained_site_count;
    uint64_t count;
    uint64_t bytes;
    uint64_t reachable;
    uint64_t lost;
    struct clt_variant *next, *prev; /* a list of utlist's DL_ macros */
};

/* What one process has of a finding. */
struct clt_share {
    uint64_t count;
    uint64_t bytes;
};

struct clt_report_finding {
    unsigned id; /* an index into clt_finding_traits */
    clt_kind kind;
    bool is_error;
    bool printed;                                       /* in full, when it happened */
    int argument;                                       /* of a kernel, or -1 */
    const struct clt_backtrace *stacks[CLT_ROLE_COUNT]; /* each of the first variant that has it */
    struct clt_variant *variants; /* outside a report, NULL stands for just one */
    uint64_t count;               /* of what its traits say: objects, calls, threads or runs */
    uint64_t bytes;
    uint64_t reachable;      /* of a leak's objects. Those of a process that was not scanned are */
    uint64_t lost;           /* neither */
    uint64_t borrowed_bytes; /* of memory objects that lie in another, as an image in a buffer */
    uint64_t kept_alive_bytes;
    struct clt_kept *keeps;
    const struct clt_backtrace *retained_sites[CLT_RETAINED_SITES_MAX];
    size_t retained_site_count;
    struct clt_examples names;
    struct clt_examples kernels;
    struct clt_region regions[CLT_EXAMPLES_MAX];
    size_t region_count;
    uint64_t handle;     /* of the first misused object, or 0 */
    clt_kind expected;   /* the kind that the call wanted in its place, or CLT_NO_KIND */
    clt_kind other_kind; /* of the second object, or CLT_NO_KIND */
    int error;           /* that the call returned, or 0 */
    uint32_t arrival;    /* how many findings its report had before it */
    const char *cause;   /* of the first occurrence */
    double objects_per_second;
    double bytes_per_second;
    const char *detail;  /* how a program crashed or hung */
    uint32_t *processes; /* indexes into the report's, ascending */
    size_t process_count;
    struct clt_share largest_share; /* as far as it is known: see clt_finding_largest_share */
};

/* A finding with nothing in it yet, and the severity that the model gives it. */
struct clt_report_finding clt_finding_blank(unsigned id, clt_kind kind);

/* Says that a finding was seen in a process. `finding` may be NULL. */
void clt_finding_add_process(struct clt_report_finding *finding, uint32_t index);

/* These pass over NULL, repeats and whatever does not fit. */
void clt_examples_add(struct clt_examples *examples, const char *text);
void clt_finding_add_region(struct clt_report_finding *finding, struct clt_region region);
void clt_finding_add_retained_site(struct clt_report_finding *finding,
                                   const struct clt_backtrace *site);

/* Adds to a finding's size. Misuse counts times, and keeps the size of one object. */
void clt_finding_tally_bytes(unsigned id, uint64_t *sum, uint64_t bytes);

/* A finding as its only variant, and a copy of a finding that is only one of its variants. */
struct clt_variant clt_variant_of(const struct clt_report_finding *finding);
struct clt_report_finding clt_finding_narrowed(const struct clt_report_finding *finding,
                                               const struct clt_variant *variant);

/* The most that any one of its processes has: no less than their mean. */
struct clt_share clt_finding_largest_share(const struct clt_report_finding *finding);

/* The stack that a finding is named for: the offending call, else the creation. It may be NULL. */
const struct clt_backtrace *clt_finding_stack(const struct clt_report_finding *finding);

/* Whether it counts all objects that were held at one moment, so that several findings add up. */
static inline bool clt_finding_is_held(unsigned id)
{
    return id == CLT_FINDING_LEAK || id == CLT_FINDING_LIVE;
}

/* Whether each of its objects is known to be lost or still reachable. */
static inline bool clt_finding_was_scanned(const struct clt_report_finding *finding)
{
    return finding->count > 0 && finding->reachable + finding->lost == finding->count;
}

/* A stale copy of a handle can make a lost object look reachable, but hardly all of a site's. */
static inline bool clt_finding_is_reachable(const struct clt_report_finding *finding)
{
    return clt_finding_was_scanned(finding) && finding->lost == 0;
}

/* Whether drivers differ on what it keeps alive. Some destroy a buffer that is still mapped. */
static inline bool clt_finding_may_keep(const struct clt_report_finding *finding)
{
    return finding->kind == CLT_MAPPING;
}

#endif
