/*
 * What replay knows at one point of a trace. Nothing here is thread-safe.
 *
 * All recorded processes are written into one private ledger, as the records, sites and findings
 * that the registry would have made, under a header for each. So the queries, the peaks, the
 * sampler and the report are the code that a live run uses. Replay only follows the recorded events
 * and judges nothing anew, so it cannot come to other findings than the run did.
 */
#ifndef CLT_TRACE_REPLAY_TRACED_H
#define CLT_TRACE_REPLAY_TRACED_H

#include <cltrack/observers.h>

#include "registry/api/backend.h"
#include "registry/store/usage.h"
#include "trace/payloads.h"
#include "trace/replay/replay.h"

#define uthash_fatal(message) clt_xcheck(NULL)
#include "report/ledger/reader.h"
#include <uthash.h>

struct clt_traced_key {
    uint32_t host;
    uint32_t pid;
};

struct clt_traced_process {
    struct clt_traced_key key;
    bool has_started;
    bool has_ended;
    uint64_t changes;
    uint64_t last_time;

    struct clt_ledger_header *header;
    struct clt_saved_usage usage;       /* while another process is the current one */
    struct clt_ledger_sampler *sampler; /* NULL once it has ended */
    struct clt_table modules;           /* recorded number: ref */
    struct clt_table sites;             /* recorded number: ref */
    struct clt_table misuses;           /* id, kinds, argument and sites: the finding's ref */
    struct clt_table inside;            /* a thread: one more than the function it is in, or 0 */
    struct clt_traced_object *objects;  /* the live ones by recorded id, oldest first */
    struct clt_traced_object *handles;  /* the same by handle */
};

extern struct clt_traced {
    struct clt_origin origin;           /* of the current event */
    struct clt_traced_process *process; /* its process, whose header is clt_ledger, or NULL */
    struct clt_thread_state *thread;    /* replay's own, in which all processes are counted */
    struct clt_reader *reader;          /* shows the current process */
} clt_traced;

/* --- backend.c --- */

/* As clt_ledger_alloc and clt_ledger_at. Without memory it ends the program, as the report does. */
void *clt_replay_alloc(size_t size, clt_ref *ref);

/* A text of a payload as a blob, or 0 if it is empty. */
clt_ref clt_replay_intern(struct clt_span text);

/* --- processes.c --- */

/* Makes the process of clt_traced.origin, on the machine numbered `host`, the current one. */
void clt_traced_select(uint32_t host);
/* The current process, if events may still change it; this counts one such event. */
struct clt_traced_process *clt_traced_changing(void);
/* The current thread has entered a call, or left any. */
void clt_traced_call(unsigned function, bool is_exit);
/* Ends those that the trace does not see to their end. */
void clt_traced_end_all(void);

/* --- sites.c --- */

/* The site that the current process recorded under this number, or 0 if the trace lacks it. */
clt_site clt_traced_site(uint64_t number);

/* --- objects.c: all of the current process --- */

/* The record of the live object that has this handle, or 0. */
clt_ref clt_traced_record(uint64_t handle);
void clt_traced_each_record(bool (*visit)(clt_ref ref, void *user), void *user);
clt_object_id clt_traced_id(clt_ref record);
void clt_traced_drop_objects(void);
/* For a new ledger. */
void clt_traced_forget_records(void);

/* Called when an object gets a name, unless it is NULL. */
extern void (*clt_traced_named)(clt_object_id recorded, const char *name);

#endif
