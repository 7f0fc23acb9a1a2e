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

/* False if one has to wait, for lack of descriptors or memory. */
static bool accept_processes(void)
{
    for (int connection; (connection = accept(CLT_RECORDER_LISTENER, NULL, NULL)) >= 0;) {
        struct clt_recorded *process = clt_recorded_start(connection);
        if (process) {
            CLT_APPEND(processes, process_count, process);
            end.processes++;
        }
    }
    return errno == EAGAIN;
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
                              {.fd = CLT_RECORDER_LISTENER, .events = POLLIN}};
    for (double next_visit = 0; !events[0].revents && !events[1].revents;) {
        poll(events, accept_processes() ? 3 : 2, CLT_BEAT_MILLISECONDS);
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
    close(CLT_RECORDER_LISTENER);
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
    closefrom(CLT_RECORDER_LISTENER + 1);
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
