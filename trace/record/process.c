/* The thread that moves one process's events from its buffer into parts. */
#include "trace/record/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "core/channel/message.h"
#include "core/clock.h"
#include "core/log.h"
#include "report/support/xalloc.h"
#include "trace/record/folder.h"
#include "trace/record/lanes.h"
#include "trace/record/part.h"

#define PACKET_SIZE (256 << 10) /* as the events lie in the buffer, where they are larger */
/*
 * A recorder that is killed loses its open parts. So a part lasts a second, or this share of the
 * time before it, which keeps the parts of a long run few.
 */
#define PART_SECONDS 1.0
#define PART_SHARE 0.25

struct clt_recorded {
    pid_t pid;
    int connection;
    pthread_t thread;
    struct clt_buffer *buffer; /* NULL until it has come */
    bool must_stop;
    bool is_done;

    /* The thread's own. */
    bool is_whole;
    double started;
    struct clt_part *part; /* NULL between parts */
    char *part_path;
    double part_end;
    size_t packet_size;
    struct clt_lanes lanes;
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

static void open_part(struct clt_recorded *process)
{
    double now = clt_now();
    double share = (now - process->started) * PART_SHARE;
    process->part_end = now + (share > PART_SECONDS ? share : PART_SECONDS);
    process->part_path = clt_folder_name_part(process->pid);
    process->part = clt_part_open(process->part_path);
}

static bool close_part(struct clt_recorded *process)
{
    if (!process->part)
        return true;
    char *failure = clt_part_close(process->part);
    bool is_written = !failure;
    if (failure)
        clt_folder_fail(process->part_path, failure);
    free(failure);
    free(process->part_path);
    process->part = NULL;
    process->packet_size = 0;
    return is_written;
}

static bool write_event(struct clt_recorded *process, const struct clt_lane_event *event)
{
    if (process->packet_size == 0 && !clt_folder_has_room())
        return false;
    if (!process->part)
        open_part(process);
    if (!clt_part_add(process->part, event->id, event->time, &event->payload))
        return false;
    process->packet_size += event->size;
    if (process->packet_size >= PACKET_SIZE) {
        clt_part_flush(process->part);
        process->packet_size = 0;
    }
    return true;
}

/* False if no more can be written. */
static bool write_round(struct clt_recorded *process)
{
    struct clt_lane_event event;
    clt_lanes_begin(&process->lanes);
    while (clt_lanes_next(&process->lanes, &event))
        if (!write_event(process, &event))
            return false;
    if (process->lanes.is_damaged) {
        clt_log("trace: process %d has overwritten its trace buffer, and is recorded no further",
                process->pid);
        return false;
    }
    return clt_now() < process->part_end || close_part(process);
}

/* Returns whether it has written every event that came before it was stopped. */
static bool record(struct clt_recorded *process)
{
    struct clt_buffer *buffer = process->lanes.buffer;
    const struct timespec pause = {.tv_nsec = 2L * CLT_BEAT_MILLISECONDS * 1000000};
    bool is_written = true;
    for (bool is_last = false; is_written && !is_last;) {
        uint32_t bell = clt_load_ordered(buffer->bell);
        is_last = clt_load_ordered(process->must_stop);
        is_written = write_round(process);
        if (is_written && !is_last)
            syscall(SYS_futex, &buffer->bell, FUTEX_WAIT, bell, &pause, NULL, 0);
    }
    uint64_t lost = clt_load(buffer->lost);
    bool gave_up = clt_exchange(buffer->is_closed, 1);
    if (is_written && (gave_up || lost))
        clt_log("trace: %" PRIu64 " events of process %d are lost%s", lost, process->pid,
                gave_up ? ": it went on while the recorder was stopped" : "");
    return close_part(process) && is_written && !gave_up && !lost;
}

static void *run(void *user)
{
    struct clt_recorded *process = user;
    process->started = clt_now();
    process->lanes.buffer = receive_buffer(process);
    clt_store_release(process->buffer, process->lanes.buffer);
    process->is_whole = process->lanes.buffer && record(process);
    clt_store(process->is_done, true);
    return NULL;
}

struct clt_recorded *clt_recorded_start(int connection)
{
    struct clt_recorded *process = clt_xcalloc(1, sizeof *process);
    process->connection = connection;
    struct ucred peer = clt_channel_peer(connection);
    process->pid = peer.pid;
    if (peer.uid == geteuid()) {
        int error = pthread_create(&process->thread, NULL, run, process);
        if (!error)
            return process;
        clt_log("trace: process %d is not recorded, since the recorder cannot start a thread: %s",
                process->pid, strerror(error));
    }
    close(connection);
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
