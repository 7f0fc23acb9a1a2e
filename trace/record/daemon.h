/* The LTTng session daemon of a recording: one that runs already, or one started for it. */
#ifndef CLT_TRACE_RECORD_DAEMON_H
#define CLT_TRACE_RECORD_DAEMON_H

#include <stdbool.h>
#include <sys/types.h>

struct clt_daemon {
    pid_t pid;  /* 0 unless this process started it */
    char *home; /* a folder to remove, or NULL */
    /* Only programs with `home` as their LTTNG_HOME reach it. Root's is always the system's. */
    bool is_private;
};

/*
 * Between these, no other recording of root's starts or stops the system's daemon. So a daemon
 * that was found is still there when the session is made.
 */
void clt_daemon_lock(void);
void clt_daemon_unlock(void);

/* Finds a daemon or starts one. False, with a message, if there is none. */
bool clt_daemon_reach(struct clt_daemon *daemon);

/* Stops a daemon that this process started, or gives false while others' sessions use it. */
bool clt_daemon_leave(struct clt_daemon *daemon);

#endif
