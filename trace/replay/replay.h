/*
 * What replay knows at one point of a trace. It follows the recorded events and decides nothing
 * anew, so it cannot come to other findings than the run did. Nothing here is thread-safe.
 */
#ifndef CLT_TRACE_REPLAY_REPLAY_H
#define CLT_TRACE_REPLAY_REPLAY_H

#include <cltrack/observers.h>

#include "report/report.h"
#include "report/support/table.h"
#include "report/support/xalloc.h"
#include "trace/replay/decoder.h"

#define uthash_fatal(message) clt_xcheck(NULL)
#include <uthash.h>

struct clt_traced_module {
    const char *path; /* interned */
    uint64_t bias;
    uint32_t build_id_length;
    uint8_t build_id[CLT_BUILD_ID_MAX];
};

struct clt_traced_frame {
    const struct clt_traced_module *module;
    uint64_t offset;
};

/* Sites are numbered anew, from 1 and across processes, and are never freed. */
struct clt_traced_site {
    clt_site number;
    unsigned function;
    uint64_t hash;
    uint64_t peak_bytes; /* these two are as in clt_ledger_site */
    uint32_t peak_epoch;
    size_t depth;
    struct clt_traced_frame frames[];
};

struct clt_traced_object {
    uint64_t generation;
    uint64_t handle;
    uint64_t parent;
    uint64_t parent_generation;
    uint64_t bytes;
    uint64_t origin;
    const char *label; /* interned */
    char *name;
    uint64_t *holds; /* generations */
    size_t hold_count;
    clt_kind kind;
    uint32_t references;
    uint32_t thread;
    uint32_t epoch;
    clt_site created;
    clt_site last_site; /* as in clt_record */
    clt_site retained[CLT_RETAIN_SITES];
    struct clt_series *series; /* that counts it as held, or NULL */
    bool owns_memory;
    bool ignored;
    bool is_dying;   /* its `destroyed` event is being told */
    bool has_handle; /* it is the one that its handle finds */
    UT_hash_handle hh;
    UT_hash_handle by_handle;
};

struct clt_traced_misuse {
    clt_finding_event first; /* its text is interned */
    uint64_t count;
};

struct clt_process_key {
    uint32_t host;
    uint32_t pid;
};

#define CLT_SAMPLES_MAX 256
/* The index of all device memory among the kinds' usages. */
#define CLT_USAGE_OF_MEMORY CLT_KIND_COUNT

struct clt_traced_process {
    struct clt_process_key key;
    bool has_started;
    bool has_ended;
    uint64_t changes;
    uint64_t last_time;

    struct clt_ledger_header header; /* without its refs */
    const char *host;
    char *command;
    size_t command_size;
    const char *unmodelled;
    clt_site injected;

    struct clt_table modules; /* recorded number: const clt_traced_module * */
    struct clt_table sites;   /* recorded number: clt_site */
    struct clt_table misuses; /* id, kind, argument and sites: clt_traced_misuse */
    struct clt_table series;  /* site and kind: clt_series */
    struct clt_traced_object *objects;
    struct clt_traced_object *handles;
    uint64_t objects_created;

    clt_usage usage[CLT_KIND_COUNT + 1];
    struct clt_summary peak; /* only its peak fields */
    struct clt_sample *samples;
    size_t sample_count;
    double sample_seconds; /* the stretch that one sample stands for */
};

extern struct clt_replay {
    struct clt_traced_process *process; /* of the current event; never NULL once started */
    uint64_t time;
    uint32_t thread;
    uint32_t epoch;
    struct clt_report *report; /* gets each process as it ends */
    FILE *log;
    bool is_rehearsal; /* a first pass, whose warnings the second will give */

    uint64_t unknown_events;
    uint64_t unknown_fields;
    uint64_t damaged_events;
    uint64_t missing_changes;
    uint64_t cut_calls;
    uint64_t newest_version;
} clt_replay;

/* --- process.c --- */

void clt_process_select(uint32_t host, uint32_t pid);
/* The current process, if events may still change it; this counts one such event. */
struct clt_traced_process *clt_process_changing(void);
/* Ends those that the trace does not see to their end, and forgets all. */
void clt_process_end_all(void);

/* --- sites.c --- */

/* Our number for one of the current process's, or 0 if the trace has not defined it. */
clt_site clt_site_of(uint64_t recorded);
/* NULL for 0, and for a number that is none. */
struct clt_traced_site *clt_site_at(clt_site site);
/* For a fuzzer, between traces. */
void clt_sites_forget(void);

/* --- objects.c --- */

struct clt_traced_object *clt_object_of(const struct clt_traced_process *process,
                                        uint64_t generation);
struct clt_traced_object *clt_object_at(const void *handle);
void clt_object_rename(struct clt_traced_object *object, const char *name);
void clt_objects_free(struct clt_traced_process *process);

/* Called when an object gets a name, unless it is NULL. */
extern void (*clt_object_named)(const struct clt_traced_object *object);

static inline bool clt_object_is_root(const struct clt_traced_object *object)
{
    return object->kind == CLT_PLATFORM || object->kind == CLT_DEVICE;
}

/* --- usage.c --- */

void clt_usage_gain(struct clt_traced_process *process, const struct clt_traced_object *object);
void clt_usage_lose(struct clt_traced_process *process, const struct clt_traced_object *object);

/* --- series.c --- */

/* Call after a change to whether the object is held or ignored. */
void clt_series_update(struct clt_traced_process *process, struct clt_traced_object *object);

/* The objects gained in a second if the series is growth, else 0; and the site at its highest. */
double clt_series_growth(struct clt_series *series, const struct clt_traced_process *process,
                         struct clt_site_usage *highest);

static inline double clt_process_age(const struct clt_traced_process *process)
{
    uint64_t started = process->header.started;
    return process->last_time > started ? (double)(process->last_time - started) / 1e9 : 0;
}

/* --- image.c --- */

/* Adds the process to `report` as its ledger would have been. */
void clt_replay_report(struct clt_report *report, const struct clt_traced_process *process,
                       enum clt_end end);
void clt_replay_report_leaks(struct clt_report *report, const struct clt_traced_process *process,
                             clt_mark since);
const struct clt_backtrace *clt_replay_backtrace(clt_site site);

#endif
