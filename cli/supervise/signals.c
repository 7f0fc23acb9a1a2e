/* The command's signals. */
#include "cli/supervise/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "cli/supervise/group_witness.h"
#include "cli/supervise/process_status.h"
#include "cli/support/status.h"
#include "core/log.h"

static int events = -1;
static sigset_t original_mask;
static struct sigaction original_child_action;

int clt_signals_take(void)
{
    if (events >= 0)
        return events;
    /* A fault of our own is delivered whatever the mask, so only signals that were sent wait. */
    sigset_t all;
    sigfillset(&all);
    events = signalfd(-1, &all, SFD_CLOEXEC | SFD_NONBLOCK);
    if (events < 0) {
        clt_log("cannot wait for signals: %s", strerror(errno));
        exit(CLT_STATUS_FAILED);
    }
    sigprocmask(SIG_BLOCK, &all, &original_mask);
    /* With SIGCHLD ignored, the kernel would throw the program's status away. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &original_child_action);
    return events;
}

bool clt_signals_next(struct signalfd_siginfo *signal)
{
    return read(events, signal, sizeof *signal) == sizeof *signal;
}

void clt_signals_restore(void)
{
    if (events < 0)
        return;
    sigaction(SIGCHLD, &original_child_action, NULL);
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

/* The process that would have got the signal without the command in between, or 0. */
static pid_t addressee(const struct signalfd_siginfo *signal, pid_t program)
{
    int number = (int)signal->ssi_signo;
    pid_t sender = (pid_t)signal->ssi_pid;
    bool is_sent = signal->ssi_code <= 0;
    /* Our own SIGPIPE comes from us. */
    if (is_sent ? sender == getpid() : number == SIGCHLD || number == SIGXCPU)
        return 0;
    bool is_from_below = is_sent && clt_pid_descends_from(sender, program);
    bool is_for_group = clt_witness_saw(number);
    if (is_from_below)
        return is_for_group ? 0 : getppid();
    /* An alarm set before our exec was meant for the program; a hang-up goes to the leader only. */
    if (is_sent || number == SIGALRM || (number == SIGHUP && getsid(0) == getpid()))
        return program;
    /* The terminal signals its whole foreground group. */
    return getpgid(program) != getpgrp() ? program : 0;
}

void clt_signal_forward(const struct signalfd_siginfo *signal, pid_t program)
{
    pid_t target = addressee(signal, program);
    if (target && signal->ssi_code == SI_QUEUE)
        sigqueue(target, (int)signal->ssi_signo,
                 (union sigval){.sival_ptr = (void *)(uintptr_t)signal->ssi_ptr});
    else if (target)
        kill(target, (int)signal->ssi_signo);
}

bool clt_signal_stops(int signal)
{
    return signal == SIGTSTP || signal == SIGTTIN || signal == SIGTTOU;
}

bool clt_signal_interrupts(int signal)
{
    if (signal != SIGINT && signal != SIGTERM && signal != SIGHUP && signal != SIGQUIT)
        return false;
    struct sigaction action;
    return sigaction(signal, NULL, &action) == 0 && action.sa_handler != SIG_IGN;
}

void clt_signal_reraise(int signal)
{
    /* A core of ours would overwrite the program's. */
    if (!clt_signal_stops(signal)) {
        fflush(NULL);
        prctl(PR_SET_DUMPABLE, 0);
    }
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, signal);
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal);
    sigprocmask(SIG_UNBLOCK, &one, NULL);
    sigprocmask(SIG_BLOCK, &one, NULL);
}
