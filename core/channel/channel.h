/*
 * The tracked process's connection to whoever prints its reports.
 *
 * Under the command that is the command, through its socket. Otherwise, or once the command is
 * gone, it is the reporter: the command's executable, started for each message in a way that the
 * program cannot see. Either way symbols and formatting stay out of the tracked process. All of
 * these functions but the last keep errno.
 */
#ifndef CLT_CORE_CHANNEL_CHANNEL_H
#define CLT_CORE_CHANNEL_CHANNEL_H

#include <stdbool.h>

#include "core/ledger/layout.h"

/* Whether the process was started under the command. */
bool clt_channel_has_command(void);

/* Whether anybody may answer: the command, or a reporter if the run is not silent. */
bool clt_channel_has_reader(void);

/*
 * Call once the ledger has its root, and again in a forked child that makes its own. Where there is
 * no reader, `print_plainly` gets each finding to announce.
 */
void clt_channel_open(void (*print_plainly)(clt_ref finding));

enum clt_announcement {
    CLT_ANNOUNCE_FAILED, /* nobody could print it */
    CLT_ANNOUNCE_PRINTED,
    CLT_ANNOUNCE_SUPPRESSED,
};

/*
 * Has a misuse finding checked against the suppressions and, if `print`, printed. Returns when that
 * is done. Calls do not overlap.
 */
enum clt_announcement clt_channel_announce(clt_ref finding, bool print);

/* Has the objects held since `epoch` printed as leaks. Returns their number, or -1 on failure. */
long clt_channel_check_leaks(uint32_t epoch);

/*
 * Call after the header's `exited` is set. Has the final report written, unless the command will
 * write it. Returns the number of errors in it: 0 if it is left to the command, -1 on failure.
 */
long clt_channel_finish(void);

#endif
