/* What the parts of the LTTng provider share. */
#ifndef CLT_TRACE_PROVIDER_PROVIDER_H
#define CLT_TRACE_PROVIDER_PROVIDER_H

#include <cltrack/observers.h>

#include "registry/recorder.h"
#include "trace/payloads.h"

/* The command's number for this recording, or 0. Session filters see it; it is not written. */
extern CLT_HIDDEN uint32_t clt_trace_run;

static inline struct clt_trace_origin clt_trace_here(void)
{
    return (struct clt_trace_origin){clt_origin_process(), clt_origin_thread()};
}

/* NULL, and ref 0, give an empty span. */
struct clt_span clt_span_of_text(const char *text);
struct clt_span clt_span_of_blob(clt_ref blob);

/* Whether some session records sites. */
bool clt_trace_takes_sites(void);

/* Writes a site and its modules, unless this process has already. Returns `site`. */
clt_site clt_trace_site(clt_site site);
/* Writes the ledger's gaps and the injected failure, if they have changed. */
void clt_trace_gaps(void);

/* Around fork: the child has a new ledger, of which nothing is written yet. */
void clt_trace_sites_lock(void);
void clt_trace_sites_unlock(void);
void clt_trace_sites_forget(void);

/* Around each tracepoint. */
void clt_trace_lock_writes(void);
void clt_trace_unlock_writes(void);
void clt_trace_write_lock_after_fork(void);

/* The observer of every call's entry and exit. */
void clt_trace_call(const clt_call_event *call, void *unused);

/* Keeps LTTng recording until the process is gone, and in forked children. */
void clt_trace_outlive_destructors(void);
bool clt_trace_follow_forks(void);

#endif
