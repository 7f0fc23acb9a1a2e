/*
 * A report: processes, and their findings grouped by id, kind and site.
 *
 * Nothing in report/ is thread-safe, and it ends the process with a message if memory runs out.
 * Text in these structs is interned and untrusted, or NULL.
 */
#ifndef CLT_REPORT_REPORT_H
#define CLT_REPORT_REPORT_H

#include "core/options/options.h"
#include "report/findings.h"
#include "report/support/table.h"
#include "report/suppressions/suppressions.h"

enum clt_end {
    CLT_END_EXIT,
    CLT_END_ABRUPT,
    CLT_END_RUNNING,
};

struct clt_sample {
    double seconds; /* since the process first called OpenCL */
    uint64_t objects;
    uint64_t bytes; /* of device memory */
};

#define CLT_TIMELINE_MAX 512
#define CLT_PEAK_SITES_MAX 8
#define CLT_PEAK_AT_END (-1.0)

struct clt_thread_usage {
    uint32_t thread;
    uint64_t count;
    uint64_t bytes;
};

struct clt_report_process {
    uint32_t index;
    uint64_t identity; /* its ledger's, or 0 */
    int pid;
    int rank;            /* or -1 */
    uint64_t started_ms; /* Unix time of its first OpenCL call, or 0 if that is not known */
    const char *host;
    const char **command;
    size_t argument_count;
    enum clt_end end;
    int status;                /* that it gave to exit */
    int signal;                /* that ended it, or 0 */
    uint32_t gaps;             /* clt_gap bits */
    unsigned checks;           /* clt_optional_check bits: those that ran, */
    unsigned suggested_checks; /* and those that did not, but had something to look at */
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
    uint64_t reachable_objects; /* these two count only leaks whose reachability is known */
    uint64_t lost_objects;
    uint64_t kept_alive_bytes;     /* by leaks, each object once */
    uint64_t may_keep_alive_bytes; /* the part of that which depends on the driver */
    uint64_t live_objects;
    uint64_t live_bytes;
    uint64_t live_kept_alive_bytes; /* by live objects, each object once */
    uint64_t misuses;               /* times, of those that are errors */
    uint64_t crashes;
    uint64_t hangs;
    uint64_t suppressed; /* objects and times */
    uint64_t objects_created;
};

/* A rule that hid nothing in some process, since more matched it than it allows. */
struct clt_excess {
    const struct clt_rule *rule;
    struct clt_quantity matched;
    const struct clt_backtrace *stack; /* of one of those findings, or NULL */
};

struct clt_report {
    int pid; /* for the ==PID== of lines about the whole report; 0 takes its only process's */
    const struct clt_options *options; /* say which findings are errors */
    const struct clt_suppressions *suppressions;
    struct clt_report_process **processes;
    size_t process_count;
    struct clt_report_finding **findings; /* without suppressed ones */
    size_t finding_count;
    uint64_t suppressed;
    uint64_t kept_alive_bytes;
    uint64_t live_kept_alive_bytes;
    uint64_t objects_created;
    struct clt_examples left_out; /* the files that a merge could not use */
    uint64_t oldest_file_ms;      /* Unix time at which the first of its files was written, or 0 */
    struct clt_table finding_index; /* owns the findings */
    struct clt_table variant_index; /* owns their variants */
    struct clt_table kept_index;    /* owns the nodes of their ownership trees */
    struct clt_table excesses;      /* a rule to its latest struct clt_excess */
};

/* Either may be NULL, and both must outlive the report. */
struct clt_report *clt_report_new(const struct clt_options *options,
                                  const struct clt_suppressions *suppressions);
void clt_report_free(struct clt_report *report);

/*
 * Adds `finding`, but for its processes, to the report's finding of the same id, kinds and sites,
 * and returns that. Variants that are suppressed are only counted; if all are, it returns NULL.
 */
struct clt_report_finding *clt_report_absorb(struct clt_report *report,
                                             const struct clt_report_finding *finding);

/*
 * The same for findings that share the limits of suppressions, as those of one process do. Returns
 * what each was added to, in an array to free.
 */
struct clt_report_finding **clt_report_absorb_all(struct clt_report *report,
                                                  const struct clt_report_finding *findings,
                                                  size_t count);

/* Adds objects to one level of an ownership tree, and returns their node. */
struct clt_kept *clt_report_add_kept(struct clt_report *report, struct clt_kept **level,
                                     struct clt_holding objects, const char *name);

/* Adds a process with nothing known of it. */
struct clt_report_process *clt_report_new_process(struct clt_report *report);

/* A copy, to free, of at most `limit` samples: the highest figures of each stretch. */
struct clt_sample *clt_timeline_thin(const struct clt_sample *samples, size_t *count, size_t limit);

/* Orders struct clt_holding, largest first. */
int clt_holding_compare(const void *first, const void *second);

struct clt_totals clt_report_totals(const struct clt_report *report);

static inline bool clt_process_has_exited(const struct clt_report_process *process)
{
    return process->end == CLT_END_EXIT && !process->signal;
}

/* Of the processes that had no call made to fail, the one with the highest peak. It may be NULL. */
const struct clt_report_process *clt_report_highest(const struct clt_report *report);

/* Puts processes in order of rank, and findings in order of importance and then of size. */
void clt_report_sort(struct clt_report *report);

/* Copies samples in order of time. Past CLT_TIMELINE_MAX it keeps the highest of each stretch. */
void clt_report_set_timeline(struct clt_report_process *process, const struct clt_sample *samples,
                             size_t count);

/* Adds the processes and findings of `from`, under the suppressions and options of `report`. */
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
