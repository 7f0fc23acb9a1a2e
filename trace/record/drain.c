/* Drains each half of a buffer on a thread of its own: one sink is slower than a busy program. */
#include "trace/record/drain.h"

#include <stdlib.h>
#include <string.h>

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

struct half {
    pid_t pid;
    bool *must_stop;
    bool is_written;
    double started;
    struct clt_part *part; /* NULL between parts */
    char *part_path;
    double part_end;
    size_t packet_size;
    struct clt_lanes lanes;
};

static void open_part(struct half *half)
{
    double now = clt_now();
    double share = (now - half->started) * PART_SHARE;
    half->part_end = now + (share > PART_SECONDS ? share : PART_SECONDS);
    half->part_path = clt_folder_name_part(half->pid);
    half->part = clt_part_open(half->part_path);
}

static bool close_part(struct half *half)
{
    if (!half->part)
        return true;
    char *failure = clt_part_close(half->part);
    bool is_written = !failure;
    if (failure)
        clt_folder_fail(half->part_path, failure);
    free(failure);
    free(half->part_path);
    half->part = NULL;
    half->packet_size = 0;
    return is_written;
}

static bool write_event(struct half *half, const struct clt_lane_event *event)
{
    if (half->packet_size == 0 && !clt_folder_has_room())
        return false;
    if (!half->part)
        open_part(half);
    if (!clt_part_add(half->part, event->id, event->time, &event->payload))
        return false;
    half->packet_size += event->size;
    if (half->packet_size >= PACKET_SIZE) {
        clt_part_flush(half->part);
        half->packet_size = 0;
    }
    return true;
}

/* False if no more can be written. */
static bool write_round(struct half *half)
{
    struct clt_lane_event event;
    clt_lanes_begin(&half->lanes);
    while (clt_lanes_next(&half->lanes, &event))
        if (!write_event(half, &event))
            return false;
    if (half->lanes.is_damaged) {
        clt_log("trace: process %d has overwritten its trace buffer, and is recorded no further",
                half->pid);
        return false;
    }
    return clt_now() < half->part_end || close_part(half);
}

static void *drain_half(void *user)
{
    struct half *half = user;
    struct clt_buffer *buffer = half->lanes.buffer;
    const struct timespec pause = {.tv_nsec = 2L * CLT_BEAT_MILLISECONDS * 1000000};
    for (;;) {
        uint32_t bell = clt_load_ordered(buffer->bell);
        bool is_last = clt_load_ordered(*half->must_stop);
        half->is_written = write_round(half);
        if (is_last || !half->is_written)
            break;
        syscall(SYS_futex, &buffer->bell, FUTEX_WAIT, bell, &pause, NULL, 0);
    }
    half->is_written &= close_part(half);
    clt_store_release(*half->must_stop, true);
    clt_buffer_ring_bell(buffer);
    return NULL;
}

bool clt_thread_for(pid_t pid, pthread_t *thread, void *(*run)(void *), void *user)
{
    int error = pthread_create(thread, NULL, run, user);
    if (error)
        clt_log("trace: process %d is not recorded, since the recorder cannot start a thread: %s",
                pid, strerror(error));
    return !error;
}

bool clt_drain(struct clt_buffer *buffer, pid_t pid, bool *must_stop)
{
    struct half *halves = clt_xcalloc(2, sizeof *halves);
    for (size_t i = 0; i < 2; i++) {
        halves[i].pid = pid;
        halves[i].must_stop = must_stop;
        halves[i].started = clt_now();
        halves[i].lanes.buffer = buffer;
        halves[i].lanes.first = i * CLT_LANE_HALF;
    }
    pthread_t second;
    if (clt_thread_for(pid, &second, drain_half, &halves[1])) {
        drain_half(&halves[0]);
        pthread_join(second, NULL);
    }
    bool is_written = halves[0].is_written && halves[1].is_written;
    free(halves);
    return is_written;
}
