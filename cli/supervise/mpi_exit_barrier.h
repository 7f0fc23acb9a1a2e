/*
 * Keeps one rank's findings from costing the others' reports. Open MPI's mpirun kills a whole job
 * as soon as any rank ends with a status other than 0.
 */
#ifndef CLT_CLI_SUPERVISE_MPI_EXIT_BARRIER_H
#define CLT_CLI_SUPERVISE_MPI_EXIT_BARRIER_H

#include <stdbool.h>

/* Tells the job's other ranks on this host that a report is to come. Returns -1 outside a job. */
int clt_mpi_barrier_join(void);

/*
 * Says that the report is written. With `fails_job`, then waits for the other ranks to write
 * theirs: for a moment in any case, and longer for those that have joined. A signal to end cuts it
 * short.
 */
void clt_mpi_barrier_leave(int barrier, bool fails_job);

#endif
