/* The ledgers of a running process, opened through /proc without disturbing it. */
#ifndef CLT_CLI_SUPERVISE_LEDGER_OF_PID_H
#define CLT_CLI_SUPERVISE_LEDGER_OF_PID_H

#include <sys/types.h>

#include "cli/supervise/process_status.h"
#include "report/ledger/reader.h"

struct clt_pid_ledger {
    int descriptor;
    uint64_t identity;
    struct clt_reader *reader;
    struct clt_pid_ledger *next;
};

/*
 * The ledger of process `pid` or, if that is a cltrack command, those of its descendants. Returns
 * NULL if there is none, and then prints the reason and the way out if `explains`.
 */
struct clt_pid_ledger *clt_pid_ledgers_open(pid_t pid, bool explains);
void clt_pid_ledgers_close(struct clt_pid_ledger *ledgers);

#endif
