/* Starts and stops a session daemon. SIGUSR1 and SIGCHLD must be blocked. */
#include "trace/record/daemon.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <lttng/lttng.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/log.h"

#define DAEMON "lttng-sessiond"
#define ROOT_LOCK "/run/cltrack-lttng.lock"
#define PATIENCE_SECONDS 30
/* The daemon's sockets lie below its home, and a socket's path has 107 bytes at most. */
#define TEMPORARY_FOLDER_MAX 48

static int lock = -1;

void clt_daemon_lock(void)
{
    if (getuid() == 0 && lock < 0)
        lock = open(ROOT_LOCK, O_RDONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (lock >= 0)
        flock(lock, LOCK_EX);
}

void clt_daemon_unlock(void)
{
    if (lock >= 0)
        flock(lock, LOCK_UN);
}

static bool make_home(struct clt_daemon *daemon)
{
    const char *folder = getenv("TMPDIR");
    if (!folder || folder[0] != '/' || strlen(folder) > TEMPORARY_FOLDER_MAX)
        folder = "/tmp";
    char *home = NULL;
    if (asprintf(&home, "%s/cltrack-XXXXXX", folder) >= 0 && mkdtemp(home)) {
        daemon->home = home;
        return true;
    }
    clt_log("trace: cannot make a folder in %s for the LTTng session daemon: %s; set TMPDIR to one "
            "that can be written",
            folder, strerror(errno));
    free(home);
    return false;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

static void remove_home(struct clt_daemon *daemon)
{
    if (daemon->home)
        nftw(daemon->home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(daemon->home);
    daemon->home = NULL;
}

static int spawn(struct clt_daemon *daemon)
{
    /* Loading from a folder with no session in it keeps the user's saved ones from starting. */
    char *arguments[] = {DAEMON,       "--no-kernel", "--sig-parent", "--quiet", "--load",
                         daemon->home, NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        posix_spawn_file_actions_addopen(&files, descriptor, "/dev/null", O_RDWR, 0);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    int error = posix_spawnp(&daemon->pid, DAEMON, &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static bool wait_for_signal(int one, int other)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, one);
    sigaddset(&signals, other);
    const struct timespec patience = {.tv_sec = PATIENCE_SECONDS};
    return TEMP_FAILURE_RETRY(sigtimedwait(&signals, NULL, &patience)) > 0;
}

static void stop(struct clt_daemon *daemon)
{
    kill(daemon->pid, SIGTERM);
    while (waitpid(daemon->pid, NULL, WNOHANG) == 0)
        if (!wait_for_signal(SIGCHLD, SIGCHLD))
            kill(daemon->pid, SIGKILL);
    daemon->pid = 0;
}

bool clt_daemon_reach(struct clt_daemon *daemon)
{
    *daemon = (struct clt_daemon){0};
    if (lttng_session_daemon_alive() == 1)
        return true;
    if (!make_home(daemon))
        return false;
    daemon->is_private = getuid() != 0;
    if (daemon->is_private)
        setenv("LTTNG_HOME", daemon->home, 1);

    int error = spawn(daemon);
    if (error) {
        daemon->pid = 0;
        clt_log("trace: cannot run " DAEMON ": %s; install lttng-tools", strerror(error));
        return false;
    }
    if (wait_for_signal(SIGUSR1, SIGCHLD) && lttng_session_daemon_alive() == 1)
        return true;
    stop(daemon);
    clt_log("trace: the LTTng session daemon did not start; run '" DAEMON
            " --no-kernel' to see why");
    return false;
}

static bool has_sessions(void)
{
    struct lttng_session *sessions = NULL;
    int count = lttng_list_sessions(&sessions);
    free(sessions);
    return count > 0;
}

bool clt_daemon_leave(struct clt_daemon *daemon)
{
    if (daemon->pid) {
        clt_daemon_lock();
        if (daemon->is_private || !has_sessions())
            stop(daemon);
        clt_daemon_unlock();
    }
    if (!daemon->pid)
        remove_home(daemon);
    return !daemon->pid;
}
