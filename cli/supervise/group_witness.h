/*
 * Tells a signal that was sent to the command from one that was sent to its whole process group.
 * Nothing in the signal does, so an idle process in the group is asked whether it has had it too.
 */
#ifndef CLT_CLI_SUPERVISE_GROUP_WITNESS_H
#define CLT_CLI_SUPERVISE_GROUP_WITNESS_H

#include <stdbool.h>

/* Call with signals blocked. The witness shares the descriptors that are open now, until it ends.
 */
void clt_witness_start(void);

/* Call for every signal that the command gets. True also if there is no telling. */
bool clt_witness_saw(int signal);

void clt_witness_stop(void);

#endif
