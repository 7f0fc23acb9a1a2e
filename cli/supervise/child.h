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

    pid_t pid;
    int gate;
};

/* Makes the process. Returns false with a message. */
bool clt_child_fork(struct clt_child *child);

/* Runs the program. Returns 0, or names the cause and returns the command's exit status. */
int clt_child_start(struct clt_child *child, const struct clt_environment *environment);

/* Ends a process that was not started. */
void clt_child_cancel(struct clt_child *child);

/* Lets the command open as many descriptors as it may, and returns that. Children get the old. */
size_t clt_raise_descriptor_limit(void);

#endif
