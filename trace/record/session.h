/* The LTTng session of one recording. */
#ifndef CLT_TRACE_RECORD_SESSION_H
#define CLT_TRACE_RECORD_SESSION_H

#include <stdbool.h>
#include <stdint.h>

struct clt_session {
    const char *folder;
    uint32_t run;
    char name[32];
    struct lttng_handle *handle;
};

/* Starts recording the events of `run` into `folder`. False, with a message, leaves no session. */
bool clt_session_start(struct clt_session *session);

/* Writes out all events and removes the session. False, with a message, if some were lost. */
bool clt_session_finish(struct clt_session *session);

#endif
