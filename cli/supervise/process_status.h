/* What the kernel tells of a process that need not be the command's child. */
#ifndef CLT_CLI_SUPERVISE_PROCESS_STATUS_H
#define CLT_CLI_SUPERVISE_PROCESS_STATUS_H

#include <stdbool.h>
#include <sys/types.h>

struct clt_process_status {
    pid_t parent; /* 0 if it has none; -1, with the rest empty, if there is no such process */
    bool is_zombie;
    int wait_status; /* of a zombie, or -1 */
    char name[16];   /* that of its executable, unless it has chosen another */
};

struct clt_process_status clt_process_status(pid_t pid);

bool clt_pid_is_running(pid_t pid);

/* Whether `pid` is `ancestor`, or descends from it. */
bool clt_pid_descends_from(pid_t pid, pid_t ancestor);

/* The wait status of a child that is left a zombie. -1 for any other process. */
int clt_child_wait_status(pid_t pid);

/*
 * That of any process that has ended, or -1. Once its parent has reaped it, only `pidfd` can tell,
 * which may be -1, and only from Linux 6.15 on.
 */
int clt_ended_wait_status(pid_t pid, int pidfd);

#endif
