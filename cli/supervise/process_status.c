/* Reads /proc/PID/stat, and asks a pidfd. */
#include "cli/supervise/process_status.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include "report/support/file.h"
#include "report/support/xalloc.h"

#define STAT_SIZE_MAX 4096

/* The numbers of proc(5). The exit code reads 0 to those who may not see it, and so does WAITS. */
enum {
    FIELD_STATE = 3,
    FIELD_PARENT = 4,
    FIELD_WAITS = 35,
    FIELD_EXIT_CODE = 52,
};

struct clt_process_status clt_process_status(pid_t pid)
{
    struct clt_process_status status = {.parent = -1, .wait_status = -1};
    char *path = clt_xasprintf("/proc/%d/stat", pid);
    size_t size;
    char *text = clt_file_read(path, STAT_SIZE_MAX, &size);
    /* The line is "PID (NAME) STATE PARENT ...", and the name may hold anything. */
    char *rest = text ? strrchr(text, ')') : NULL;
    if (rest && rest[1]) {
        *rest = '\0';
        rest += strlen(") ");
        snprintf(status.name, sizeof status.name, "%s", strchrnul(text, '(') + 1);
        status.is_zombie = *rest == 'Z' || *rest == 'X';
        long fields[FIELD_EXIT_CODE + 1] = {[FIELD_EXIT_CODE] = -1};
        for (int number = FIELD_STATE; rest && number <= FIELD_EXIT_CODE; number++)
            fields[number] = strtol(strsep(&rest, " "), NULL, 10);
        status.parent = (pid_t)fields[FIELD_PARENT];
        if (status.is_zombie && fields[FIELD_WAITS])
            status.wait_status = (int)fields[FIELD_EXIT_CODE];
    }
    free(text);
    free(path);
    return status;
}

bool clt_pid_is_running(pid_t pid)
{
    struct clt_process_status status = clt_process_status(pid);
    return status.parent >= 0 && !status.is_zombie;
}

bool clt_pid_descends_from(pid_t pid, pid_t ancestor)
{
    while (pid > 0 && pid != ancestor)
        pid = clt_process_status(pid).parent;
    return pid == ancestor;
}

int clt_child_wait_status(pid_t pid)
{
    siginfo_t child = {0};
    waitid(P_PID, (id_t)pid, &child, WEXITED | WNOHANG | WNOWAIT);
    if (!child.si_pid)
        return -1;
    return child.si_code == CLD_EXITED ? W_EXITCODE(child.si_status, 0) : child.si_status;
}

/* The first version of struct pidfd_info in linux/pidfd.h, which older headers lack. */
struct exit_info {
    uint64_t mask;
    uint32_t others[13];
    int32_t wait_status;
};
#define GET_INFO _IOWR(0xff, 11, struct exit_info)
#define INFO_EXIT 8

static int pidfd_wait_status(int pidfd)
{
    struct exit_info info = {.mask = INFO_EXIT};
    return ioctl(pidfd, GET_INFO, &info) == 0 && (info.mask & INFO_EXIT) ? info.wait_status : -1;
}

int clt_ended_wait_status(pid_t pid, int pidfd)
{
    /* In this order, since its parent may reap it at any time. */
    int status = clt_child_wait_status(pid);
    if (status < 0)
        status = clt_process_status(pid).wait_status;
    return status < 0 ? pidfd_wait_status(pidfd) : status;
}
