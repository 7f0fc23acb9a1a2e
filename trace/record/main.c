/*
 * `record FOLDER RUN`: holds an LTTng session for as long as its standard input stays open.
 *
 * It is a process of its own so that the session and the daemon go away however the command ends.
 * Standard input is a socket, whose messages trace/names.h describes.
 */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "core/log.h"
#include "trace/names.h"
#include "trace/record/daemon.h"
#include "trace/record/session.h"

#define DISK_CHECK_MILLISECONDS 50
#define LINGER_MILLISECONDS 200
#define DISK_RESERVE (UINT64_C(64) << 20)

static uint64_t free_space(const char *folder)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0 || disk.f_blocks == 0)
        return UINT64_MAX;
    return (uint64_t)disk.f_bavail * disk.f_frsize;
}

/* Returns a descriptor that is readable once this process is asked to end. */
static int take_signals(void)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

/* False if the recording has to end early. On a full disk the program would block for ever. */
static bool wait_for_end(const char *folder, int termination)
{
    uint64_t reserve = free_space(folder) / 2;
    reserve = reserve < DISK_RESERVE ? reserve : DISK_RESERVE;
    struct pollfd ends[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                            {.fd = termination, .events = POLLIN}};
    while (poll(ends, 2, DISK_CHECK_MILLISECONDS) <= 0) {
        if (free_space(folder) < reserve) {
            clt_log("trace: recording stops here, since the disk of '%s' is nearly full; the "
                    "program goes on",
                    folder);
            return false;
        }
    }
    if (!ends[0].revents)
        clt_log("trace: recording into '%s' stops here, on SIGTERM; the program goes on", folder);
    return ends[0].revents != 0;
}

static void tell(const void *message, size_t size)
{
    send(STDIN_FILENO, message, size, MSG_NOSIGNAL);
}

/* Others have made sessions on the daemon that this process started, so it waits for them. */
static void linger(struct clt_daemon *daemon, int termination)
{
    int nothing = open("/dev/null", O_RDWR);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        dup2(nothing, descriptor);
    struct pollfd request = {.fd = termination, .events = POLLIN};
    while (poll(&request, 1, LINGER_MILLISECONDS) <= 0 && !clt_daemon_leave(daemon))
        continue;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        clt_log("this program is a part of 'cltrack --trace=FOLDER PROGRAM'");
        return EXIT_FAILURE;
    }
    /* This process and its daemon may outlive the command, and must not hold on to what it had. */
    closefrom(STDERR_FILENO + 1);
    (void)!chdir("/");
    int termination = take_signals();
    struct clt_session session = {.folder = argv[1], .run = (uint32_t)strtoul(argv[2], NULL, 10)};
    struct clt_daemon daemon;
    clt_daemon_lock();
    bool started = clt_daemon_reach(&daemon) && clt_session_start(&session);
    clt_daemon_unlock();

    struct clt_recording_end end = {0};
    if (started) {
        const char *home = daemon.is_private ? daemon.home : "";
        tell(home, strlen(home) + 1);
        end.is_whole = wait_for_end(session.folder, termination);
        end.is_whole &= clt_session_finish(&session);
    }
    end.lingers = !clt_daemon_leave(&daemon);
    if (started)
        tell(&end, sizeof end);

    if (end.lingers)
        linger(&daemon, termination);
    free(daemon.home);
    return end.is_whole ? EXIT_SUCCESS : EXIT_FAILURE;
}
