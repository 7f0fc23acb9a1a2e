/* Each rank holds a shared lock on the folder that mpirun made for the job on its host. */
#include "cli/supervise/mpi_exit_barrier.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "cli/supervise/signals.h"
#include "core/clock.h"

/* For the ranks on other hosts, and those that have not started yet. */
#define LEAST_SECONDS 1
#define MOST_SECONDS 30
#define POLL_MILLISECONDS 20

int clt_mpi_barrier_join(void)
{
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    const char *folder = getenv("PMIX_SERVER_TMPDIR");
    if (!size || !folder || strtol(size, NULL, 10) < 2)
        return -1;
    int barrier = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (barrier >= 0)
        flock(barrier, LOCK_SH | LOCK_NB);
    return barrier;
}

static bool others_are_at_work(int barrier)
{
    bool is_shared = flock(barrier, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    flock(barrier, LOCK_UN);
    return is_shared;
}

static bool is_interrupted(void)
{
    poll(&(struct pollfd){.fd = clt_signals_take(), .events = POLLIN}, 1, POLL_MILLISECONDS);
    struct signalfd_siginfo signal;
    while (clt_signals_next(&signal)) {
        if (clt_signal_interrupts((int)signal.ssi_signo))
            return true;
    }
    return false;
}

void clt_mpi_barrier_leave(int barrier, bool fails_job)
{
    if (barrier < 0)
        return;
    flock(barrier, LOCK_UN);
    double start = clt_now();
    while (fails_job && clt_now() - start < MOST_SECONDS && !is_interrupted()) {
        if (clt_now() - start >= LEAST_SECONDS && !others_are_at_work(barrier))
            break;
    }
    close(barrier);
}
