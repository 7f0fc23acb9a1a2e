/* The ledgers of a running process, opened through /proc without disturbing it. */
#ifndef CLT_CLI_SUPERVISE_LEDGER_OF_PID_H
#define CLT_CLI_SUPERVISE_LEDGER_OF_PID_H

#include <sys/types.h>

#include "report/ledger/reader.h"

struct clt_pid_ledger {
    int descriptor;
    uint64_t identity;
    struct clt_reader *reader;
    struct clt_pid_ledger *next;
};

/* Reads the one operand of the subcommand `command`, or names the problem. */
bool clt_pid_ledgers_read_pid(const char *command, char **operands, pid_t *pid);

/*
 * The ledger of process `pid` or, if that is a cltrack command, those of its descendants. Returns
 * NULL if there is none, with the reason and the way out, to free, in `*error`.
 */
struct clt_pid_ledger *clt_pid_ledgers_open(pid_t pid, char **error);
void clt_pid_ledgers_close(struct clt_pid_ledger *ledgers);

/* Whether the process exists and has not ended. */
bool clt_pid_ledgers_is_running(pid_t pid);

#endif
