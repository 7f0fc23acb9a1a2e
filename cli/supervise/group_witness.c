/* The kernel signals a group's newest member first, so the witness is never behind the command. */
#include "cli/supervise/group_witness.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/clock.h"

#define ANSWER_SECONDS 5
/* Two signals to the group can merge in the witness and not in the command. */
#define MERGE_SECONDS 0.1

static pid_t witness;
static int connection = -1;

static _Noreturn void answer_questions(int command)
{
    prctl(PR_SET_NAME, "group-witness");
    for (int signal; recv(command, &signal, sizeof signal, 0) == sizeof signal;) {
        sigset_t one;
        sigemptyset(&one);
        sigaddset(&one, signal);
        bool has_had = sigtimedwait(&one, NULL, &(struct timespec){0}) == signal;
        send(command, &has_had, sizeof has_had, MSG_NOSIGNAL);
    }
    _exit(0);
}

void clt_witness_start(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return;
    witness = fork();
    if (witness == 0) {
        close(ends[0]);
        answer_questions(ends[1]);
    }
    close(ends[1]);
    connection = ends[0];
    struct timeval patience = {.tv_sec = ANSWER_SECONDS};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
}

bool clt_witness_saw(int signal)
{
    static double unsure_until[NSIG];
    bool is_unsure = clt_now() < unsure_until[signal];
    bool has_had = true;
    if (send(connection, &signal, sizeof signal, MSG_NOSIGNAL) != sizeof signal ||
        TEMP_FAILURE_RETRY(recv(connection, &has_had, sizeof has_had, 0)) != sizeof has_had)
        clt_witness_stop();
    if (has_had)
        unsure_until[signal] = clt_now() + MERGE_SECONDS;
    return has_had || is_unsure;
}

void clt_witness_stop(void)
{
    if (witness > 0) {
        kill(witness, SIGKILL);
        waitpid(witness, NULL, 0);
    }
    if (connection >= 0)
        close(connection);
    witness = 0;
    connection = -1;
}
