/* Follows one process: takes its buffer, has it drained, and tells what was lost. */
#include "trace/record/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "core/channel/message.h"
#include "core/log.h"
#include "report/support/xalloc.h"
#include "trace/record/drain.h"
#include "trace/record/lanes.h"

struct clt_recorded {
    pid_t pid;
    int connection;
    pthread_t thread;
    struct clt_buffer *buffer; /* NULL until it has come */
    bool must_stop;
    bool is_done;
    bool is_whole; /* once it is done */
};

/* A file that can shrink would fault here. */
static struct clt_buffer *map_buffer(int file)
{
    struct stat status;
    int seals = fcntl(file, F_GET_SEALS);
    if (seals < 0 || !(seals & F_SEAL_SHRINK) || fstat(file, &status) != 0 ||
        status.st_size != sizeof(struct clt_buffer))
        return NULL;
    void *memory =
        mmap(NULL, sizeof(struct clt_buffer), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

static struct clt_buffer *receive_buffer(struct clt_recorded *process)
{
    struct pollfd message = {.fd = process->connection, .events = POLLIN};
    while (poll(&message, 1, CLT_BEAT_MILLISECONDS) <= 0 && !clt_load(process->must_stop))
        continue;
    struct clt_request request;
    int file;
    struct clt_buffer *buffer = NULL;
    if (clt_request_receive(process->connection, &request, &file) && file >= 0) {
        buffer = request.argument == CLT_BUFFER_FORMAT ? map_buffer(file) : NULL;
        close(file);
    }
    close(process->connection);
    if (!buffer)
        clt_log("trace: process %d is not recorded: it sent no buffer that this version can map",
                process->pid);
    return buffer;
}

static bool record(struct clt_recorded *process, struct clt_buffer *buffer)
{
    bool is_written = clt_drain(buffer, process->pid, &process->must_stop);
    uint64_t lost = clt_load(buffer->lost);
    bool gave_up = clt_exchange(buffer->is_closed, 1);
    if (is_written && (gave_up || lost))
        clt_log("trace: %" PRIu64 " events of process %d are lost%s", lost, process->pid,
                gave_up ? ": it went on while the recorder was stopped" : "");
    return is_written && !gave_up && !lost;
}

static void *run(void *user)
{
    struct clt_recorded *process = user;
    struct clt_buffer *buffer = receive_buffer(process);
    clt_store_release(process->buffer, buffer);
    process->is_whole = buffer && record(process, buffer);
    clt_store(process->is_done, true);
    return NULL;
}

struct clt_recorded *clt_recorded_start(int connection)
{
    struct clt_recorded *process = clt_xcalloc(1, sizeof *process);
    process->connection = connection;
    process->pid = clt_channel_peer(connection).pid;
    if (clt_thread_for(process->pid, &process->thread, run, process))
        return process;
    free(process);
    return NULL;
}

bool clt_recorded_visit(struct clt_recorded *process)
{
    /* No beat for a writer that finds every lane empty and taken: nothing would ever free one. */
    struct clt_buffer *buffer = clt_load_acquire(process->buffer);
    if (buffer && clt_lanes_have_events(buffer))
        clt_add(buffer->beats, 1);
    if (kill(process->pid, 0) != 0 && errno == ESRCH)
        clt_recorded_stop(process);
    return !clt_load(process->is_done);
}

void clt_recorded_stop(struct clt_recorded *process)
{
    clt_store_release(process->must_stop, true);
    struct clt_buffer *buffer = clt_load_acquire(process->buffer);
    if (buffer)
        clt_buffer_ring_bell(buffer);
}

bool clt_recorded_finish(struct clt_recorded *process)
{
    pthread_join(process->thread, NULL);
    bool is_whole = process->is_whole;
    if (process->buffer)
        munmap(process->buffer, sizeof *process->buffer);
    free(process);
    return is_whole;
}
