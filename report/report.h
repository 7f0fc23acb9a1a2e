/*
 * A report: processes, and their findings grouped by id, kind and stacks.
 *
 * Nothing in report/ is thread-safe, and it ends the process with a message if memory runs out.
 * Text in these structs is interned and untrusted, or NULL.
 */
#ifndef CLT_REPORT_REPORT_H
#define CLT_REPORT_REPORT_H

#include "report/ledger/live_counts.h"
#include "report/support/table.h"
#include "report/suppressions.h"
#include "report/symbols/backtrace.h"

/* The kind of a finding that is about no object. */
#define CLT_NO_KIND CLT_KIND_COUNT

enum clt_end {
    CLT_END_EXIT,
    CLT_END_ABRUPT,
    CLT_END_RUNNING,
};

enum clt_role {
    CLT_ROLE_USED,
    CLT_ROLE_RELEASED,
    CLT_ROLE_CREATED,
    CLT_ROLE_RETAINED,
    CLT_ROLE_OTHER, /* the creation of a finding's second object */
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

struct clt_report_finding {
    unsigned id; /* a clt_finding_id, CLT_REPORT_CRASH or CLT_REPORT_HANG */
    clt_kind kind;
    bool is_error;
    bool printed; /* in full, when it happened */
    const struct clt_backtrace *stacks[CLT_ROLE_COUNT];
    uint64_t count; /* objects; for misuse, times */
    uint64_t bytes;
    uint64_t kept_alive_bytes;
    struct clt_kept *keeps;
    const struct clt_backtrace *retained_sites[CLT_RETAINED_SITES_MAX];
    size_t retained_site_count;
    struct clt_examples names;
    struct clt_examples kernels;
    struct clt_region regions[CLT_EXAMPLES_MAX];
    size_t region_count;
    uint64_t handle;     /* of the first misused object, or 0 */
    clt_kind expected;   /* for wrong-kind, else CLT_NO_KIND */
    clt_kind other_kind; /* of the second object, or CLT_NO_KIND */
    int argument;        /* of a kernel, or -1 */
    double objects_per_second;
    double bytes_per_second;
    const char *detail;  /* how a program crashed or hung */
    uint32_t *processes; /* indexes into the report's, ascending */
    size_t process_count;
};

struct clt_sample {
    double seconds; /* since the process first called OpenCL */
    uint64_t objects;
    uint64_t bytes; /* of device memory */
};

#define CLT_TIMELINE_MAX 512
#define CLT_PEAK_SITES_MAX 8
#define CLT_PEAK_AT_END (-1.0)

struct clt_report_process {
    uint32_t index;
    uint64_t identity; /* its ledger's, or 0 */
    int pid;
    int rank; /* or -1 */
    const char *host;
    const char **command;
    size_t argument_count;
    enum clt_end end;
    uint32_t gaps; /* clt_gap bits */
    const char *unmodelled;
    uint64_t objects_created;
    const struct clt_backtrace *injected; /* the call that was made to fail, if one was */
    uint64_t peak_bytes;
    double peak_seconds;            /* or CLT_PEAK_AT_END if nothing was freed after it */
    struct clt_holding *peak_sites; /* largest first; without counts or kinds */
    size_t peak_site_count;
    struct clt_thread_usage *threads; /* of what is held, unless it exited */
    size_t thread_count;
    struct clt_sample *timeline;
    size_t sample_count;
};

struct clt_totals {
    uint64_t errors; /* findings */
    uint64_t notes;
    uint64_t leaked_objects;
    uint64_t leaked_bytes;
    uint64_t kept_alive_bytes; /* by leaks, each object once */
    uint64_t live_objects;
    uint64_t live_bytes;
    uint64_t misuses; /* times, of those that are errors */
    uint64_t crashes;
    uint64_t hangs;
    uint64_t suppressed; /* objects and times */
    uint64_t objects_created;
};

struct clt_report {
    int pid; /* for the ==PID== of lines about the whole report; 0 takes its only process's */
    bool strict;
    const struct clt_suppressions *suppressions;
    struct clt_report_process **processes;
    size_t process_count;
    struct clt_report_finding **findings; /* without suppressed ones */
    size_t finding_count;
    uint64_t suppressed;
    uint64_t kept_alive_bytes;
    uint64_t objects_created;
    struct clt_table finding_index; /* owns the findings */
    struct clt_table kept_index;    /* owns the nodes of their ownership trees */
};

/* `suppressions` may be NULL, and must outlive the report. */
struct clt_report *clt_report_new(bool strict, const struct clt_suppressions *suppressions);
void clt_report_free(struct clt_report *report);

struct clt_totals clt_report_totals(const struct clt_report *report);

/* Puts processes in order of rank, and findings errors first and then largest first. */
void clt_report_sort(struct clt_report *report);

/*
 * Adds a process with its misuse, gaps, peak and held objects: leaks if `end` is CLT_END_EXIT, else
 * `live` notes. The reader may be closed afterwards. If a call was made to fail, its errors get an
 * `injected` stack. The result belongs to the report.
 */
struct clt_report_process *clt_report_add_ledger(struct clt_report *report,
                                                 struct clt_reader *reader, enum clt_end end);

/* Adds a running process with only the held objects whose epoch is at least `epoch`, as leaks. */
void clt_report_add_leaks_since(struct clt_report *report, struct clt_reader *reader,
                                uint32_t epoch);

/* Adds a `growth` note. `usage` is the site at its highest; `reader` is the ledger of `process`. */
void clt_report_add_growth(struct clt_report *report, const struct clt_report_process *process,
                           struct clt_reader *reader, struct clt_site_usage usage,
                           double objects_per_second, double bytes_per_second);

/* Copies samples in order of time. Past CLT_TIMELINE_MAX it keeps the highest of each stretch. */
void clt_report_set_timeline(struct clt_report_process *process, const struct clt_sample *samples,
                             size_t count);

/* Adds the processes and findings of `from`, under the suppressions and strictness of `report`. */
void clt_report_merge(struct clt_report *report, const struct clt_report *from);

/*
 * For a sweep: adds the processes of `run` and only those of its errors that `baseline`, the run
 * with no failure, does not explain. Returns how many findings that was.
 */
size_t clt_report_merge_added(struct clt_report *report, const struct clt_report *run,
                              const struct clt_report *baseline);

/*
 * For a sweep: adds CLT_REPORT_CRASH or CLT_REPORT_HANG at the call made to fail (see
 * clt_report_process.injected). `detail` is such as "killed by SIGSEGV" or "no end after 10 s".
 */
void clt_report_add_outcome(struct clt_report *report, unsigned id,
                            const struct clt_backtrace *injected, const char *detail);

#endif
