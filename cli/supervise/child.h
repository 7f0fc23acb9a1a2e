/*
 * Starts the program in two steps. Its process is made first and waits, so that paths with %p can
 * be checked, and a trace set up, before any of its code runs.
 */
#ifndef CLT_CLI_SUPERVISE_CHILD_H
#define CLT_CLI_SUPERVISE_CHILD_H

#include <sys/types.h>

#include "cli/supervise/environment.h"

struct clt_child {
    char **program;
    /* Called in the new process just before exec, unless NULL. */
    void (*prepare)(const void *user);
    const void *user;
    struct clt_environment environment; /* starting or cancelling frees it */

    pid_t pid;
    int connection; /* on which the process waits */
};

/* Makes the process. Returns false with a message. */
bool clt_child_fork(struct clt_child *child);

/*
 * Runs the program, attached as by clt_environment_attach. Returns 0, or names the cause, ends the
 * process and returns the command's exit status.
 */
int clt_child_start(struct clt_child *child, enum clt_way ways, const struct clt_options *options,
                    const char *channel);

/* Ends a process that was not started, and returns CLT_STATUS_USAGE. */
int clt_child_cancel(struct clt_child *child);

/* Raises the limit on descriptors as far as it goes, and returns it. Programs get the old one. */
size_t clt_raise_descriptor_limit(void);

#endif
