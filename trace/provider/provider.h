/* What the parts of the provider share. It is an observer plug-in, built once for each back end. */
#ifndef CLT_TRACE_PROVIDER_PROVIDER_H
#define CLT_TRACE_PROVIDER_PROVIDER_H

#include <cltrack/observers.h>

#include "registry/recorder.h"
#include "trace/payloads.h"

/* --- A back end: to_recorder.c, or to_lttng.c with the generated tracepoints --- */

/* False if the plug-in cannot work. */
bool clt_trace_load(void);
/* Comes before the first event of a process, and again in a forked child. */
void clt_trace_open(void);
/* `payload` is the event's struct of trace/payloads.h. Any thread may call this at any time. */
void clt_trace_write(enum clt_trace_event_id id, const void *payload);
/* Whether sites are being recorded now. */
bool clt_trace_takes_sites(void);

/* --- What the events hold --- */

/* Comes first in each observer: writes the start of this process, unless that is done. */
void clt_trace_begin(void);
void clt_trace_end(void);

static inline struct clt_trace_origin clt_trace_here(void)
{
    return (struct clt_trace_origin){clt_origin_process(), clt_origin_thread()};
}

/* Writes an event whose payload is a struct clt_trace_NAME with these members. */
#define CLT_TRACE_WRITE(event, name, ...)                                                          \
    clt_trace_write(event, &(struct clt_trace_##name){.from = clt_trace_here(), __VA_ARGS__})

/* NULL, and ref 0, give an empty span. */
struct clt_span clt_span_of_text(const char *text);
struct clt_span clt_span_of_blob(clt_ref blob);

/* Whether some session records sites. */
bool clt_trace_takes_sites(void);

/* Writes a site and its modules, unless this process has already. Returns `site`. */
clt_site clt_trace_site(clt_site site);
/* Writes the ledger's gaps and the injected failure, if they have changed. */
void clt_trace_gaps(void);

/* A forked child has a new ledger, of which nothing is written yet. */
void clt_trace_sites_forget(void);

/* The observer of every call's entry and exit. */
void clt_trace_call(const clt_call_event *call, void *unused);

#endif
