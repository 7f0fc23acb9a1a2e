/*
 * `record FOLDER`: writes the events of each process that connects, until the command says to stop.
 *
 * It is a process of its own so that the trace is closed however the command ends. trace/names.h
 * describes its descriptors.
 */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/channel/message.h"
#include "core/clock.h"
#include "core/log.h"
#include "report/support/xalloc.h"
#include "trace/buffer.h"
#include "trace/names.h"
#include "trace/record/folder.h"
#include "trace/record/part.h"
#include "trace/record/process.h"

static struct clt_recorded **processes;
static size_t process_count;
static struct clt_recording_end end = {.is_whole = true};

/* Returns a descriptor that is readable once this process is asked to end. */
static int take_signals(void)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    signal(SIGTERM, SIG_DFL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

/* Anyone can reach an abstract socket, but only descendants know the one in the folder. */
static bool is_welcome(int connection)
{
    struct sockaddr_un address = {0};
    getsockname(connection, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return address.sun_path[0] || clt_channel_peer(connection).uid == geteuid();
}

static void take(int connection)
{
    struct clt_recorded *process = is_welcome(connection) ? clt_recorded_start(connection) : NULL;
    if (!process) {
        close(connection);
        return;
    }
    CLT_APPEND(processes, process_count, process);
    end.processes++;
}

/* False if one has to wait, for lack of descriptors or memory. */
static bool accept_processes(void)
{
    bool has_all = true;
    for (int i = 0; i < CLT_RECORDER_LISTENERS; i++) {
        for (int next; (next = accept(CLT_RECORDER_FIRST_LISTENER + i, NULL, NULL)) >= 0;)
            take(next);
        has_all &= errno == EAGAIN;
    }
    return has_all;
}

static void visit_processes(void)
{
    for (size_t i = process_count; i-- > 0;) {
        if (!clt_recorded_visit(processes[i])) {
            end.is_whole &= clt_recorded_finish(processes[i]);
            processes[i] = processes[--process_count];
        }
    }
}

/* Returns NULL if the command has asked for the end, and otherwise what has brought it. */
static const char *serve(int termination)
{
    struct pollfd events[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                              {.fd = termination, .events = POLLIN},
                              {.fd = CLT_RECORDER_FIRST_LISTENER, .events = POLLIN},
                              {.fd = CLT_RECORDER_FIRST_LISTENER + 1, .events = POLLIN}};
    for (double next_visit = 0; !events[0].revents && !events[1].revents;) {
        poll(events, 2 + (accept_processes() ? CLT_RECORDER_LISTENERS : 0), CLT_BEAT_MILLISECONDS);
        if (clt_now() >= next_visit) {
            visit_processes();
            next_visit = clt_now() + CLT_BEAT_MILLISECONDS / 2e3;
        }
    }
    if (!events[0].revents)
        return "on SIGTERM";
    return read(STDIN_FILENO, &(char){0}, 1) == 1 ? NULL : "since the command has died";
}

static void finish_processes(void)
{
    accept_processes();
    for (int i = 0; i < CLT_RECORDER_LISTENERS; i++)
        close(CLT_RECORDER_FIRST_LISTENER + i);
    for (size_t i = 0; i < process_count; i++)
        clt_recorded_stop(processes[i]);
    for (size_t i = 0; i < process_count; i++)
        end.is_whole &= clt_recorded_finish(processes[i]);
    free(processes);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        clt_log("this program is a part of 'cltrack --trace=FOLDER PROGRAM'");
        return EXIT_FAILURE;
    }
    const char *folder = argv[1];
    closefrom(CLT_RECORDER_FIRST_LISTENER + CLT_RECORDER_LISTENERS);
    int termination = take_signals();
    if (!clt_parts_prepare() || !clt_folder_open(folder))
        return EXIT_FAILURE;
    send(STDIN_FILENO, "", 1, MSG_NOSIGNAL);

    const char *early = serve(termination);
    finish_processes();
    if (early)
        clt_log("trace: recording into '%s' stops here, %s; the program goes on", folder, early);
    end.is_whole = clt_folder_close(end.is_whole && !early);
    send(STDIN_FILENO, &end, sizeof end, MSG_NOSIGNAL);
    return end.is_whole ? EXIT_SUCCESS : EXIT_FAILURE;
}
