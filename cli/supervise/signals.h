/* The command's signals: taking them as events, passing them on, and ending as the program did. */
#ifndef CLT_CLI_SUPERVISE_SIGNALS_H
#define CLT_CLI_SUPERVISE_SIGNALS_H

#include <stdbool.h>
#include <sys/signalfd.h>
#include <sys/types.h>

/* Blocks signals from now on. Every call returns the descriptor that is readable when one waits. */
int clt_signals_take(void);

/* The next waiting signal; false if there is none. */
bool clt_signals_next(struct signalfd_siginfo *signal);

/* In a child: back to the mask and dispositions that the command started with. */
void clt_signals_restore(void);

/*
 * Sends a signal on to `program`, unless that has had it too, or it concerns the command alone. One
 * that the program sent to its parent goes to the command's, if there is a group witness.
 */
void clt_signal_forward(const struct signalfd_siginfo *signal, pid_t program);

/* Whether `signal` is one of job control's requests to stop. */
bool clt_signal_stops(int signal);

/* Whether `signal` asks the command to end, and was not ignored when it started. */
bool clt_signal_interrupts(int signal);

/* Takes the signal's default action: dies without a core dump, or stops until continued. */
void clt_signal_reraise(int signal);

#endif
