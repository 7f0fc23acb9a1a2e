/* The back end of --trace: writes events into the memory that is shared with the recorder. */
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "core/clock.h"
#include "observers/plugins/recorder_memory.h"
#include "trace/buffer.h"
#include "trace/provider/provider.h"

/* A writer wakes the recorder each time that it has filled this much of a lane. */
#define BELL_WORDS (CLT_LANE_WORDS / 4)

static struct clt_buffer *buffer; /* NULL if this process is not recorded */

struct wait {
    uint32_t beats;
    unsigned milliseconds; /* since they last changed */
};

bool clt_trace_load(void)
{
    return true;
}

void clt_trace_open(void)
{
    if (buffer)
        munmap(buffer, sizeof *buffer); /* the parent's */
    buffer = clt_private_share_with_recorder(sizeof *buffer, CLT_BUFFER_FORMAT);
}

bool clt_trace_takes_sites(void)
{
    return true;
}

/*
 * Sleeps a little, and is false once waiting has no use. Sleeps are counted, and not the clock, so
 * that time for which this process was stopped too is not held against the recorder.
 */
static CLT_COLD bool wait_more(struct wait *wait)
{
    int saved_errno = errno;
    clt_buffer_ring_bell(buffer);
    /* The system call itself, since libc's is a cancellation point. */
    struct timespec rest = {.tv_nsec = 1000000};
    TEMP_FAILURE_RETRY(syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &rest, &rest));
    errno = saved_errno;

    uint32_t beats = clt_load(buffer->beats);
    if (beats != wait->beats)
        *wait = (struct wait){.beats = beats};
    if (++wait->milliseconds > CLT_PATIENCE_MILLISECONDS)
        clt_store(buffer->is_closed, 1);
    return !clt_load(buffer->is_closed);
}

/* A thread keeps to one lane while that is free. NULL if the buffer is closed. */
static struct clt_lane *take_lane(uint64_t thread)
{
    struct wait wait = {0};
    if (clt_unlikely(clt_load(buffer->is_closed)))
        return NULL;
    do {
        for (size_t i = 0; i < CLT_LANE_COUNT; i++) {
            struct clt_lane *lane = &buffer->lanes[(thread + i) % CLT_LANE_COUNT];
            if (!clt_load(lane->is_taken) && !clt_exchange(lane->is_taken, 1))
                return lane;
        }
    } while (wait_more(&wait));
    return NULL;
}

static bool await_room(const struct clt_lane *lane, uint64_t end)
{
    struct wait wait = {0};
    while (clt_unlikely(end - clt_load_acquire(lane->tail) > CLT_LANE_WORDS))
        if (!wait_more(&wait))
            return false;
    return true;
}

static size_t count_words(const struct clt_trace_event *event, const char *payload)
{
    size_t words = CLT_HEADER_WORDS + event->field_count;
    for (size_t i = 0; i < event->field_count; i++) {
        const struct clt_field *field = &event->fields[i];
        if (field->form != CLT_FORM_INTEGER)
            words += clt_words_of(((const struct clt_span *)(payload + field->offset))->length *
                                  field->size);
    }
    return words;
}

/* Returns the next word. */
static uint64_t put_bytes(uint64_t *ring, uint64_t at, const void *bytes, size_t size)
{
    size_t first = clt_bytes_before_wrap(at, size);
    memcpy(&ring[at % CLT_LANE_WORDS], bytes, first);
    if (first < size)
        memcpy(ring, (const char *)bytes + first, size - first);
    return at + clt_words_of(size);
}

static void put_fields(uint64_t *ring, uint64_t at, const struct clt_trace_event *event,
                       const char *payload)
{
    const struct clt_field *end = event->fields + event->field_count;
    for (const struct clt_field *field = event->fields; field < end; field++) {
        const void *member = payload + field->offset;
        if (field->form == CLT_FORM_INTEGER) {
            ring[at++ % CLT_LANE_WORDS] = *(const uint64_t *)member;
            continue;
        }
        const struct clt_span *span = member;
        ring[at++ % CLT_LANE_WORDS] = span->length;
        if (span->length)
            at = put_bytes(ring, at, span->data, span->length * field->size);
    }
}

/* Frees the lane. False if the buffer was closed while this waited for room. */
static bool put_event(struct clt_lane *lane, enum clt_trace_event_id id, const void *payload,
                      size_t words)
{
    uint64_t *ring = buffer->words[lane - buffer->lanes];
    uint64_t head = clt_load(lane->head);
    bool has_room = await_room(lane, head + words);
    if (has_room) {
        __builtin_prefetch(&ring[(head + CLT_PREFETCH_WORDS) % CLT_LANE_WORDS], 1);
        ring[(head + CLT_HEADER_TAG) % CLT_LANE_WORDS] = (uint64_t)id << 32 | words;
        ring[(head + CLT_HEADER_TIME) % CLT_LANE_WORDS] = clt_now_nanoseconds();
        put_fields(ring, head + CLT_HEADER_WORDS, &clt_trace_events[id], payload);
        clt_store_release(lane->head, head + words);
    }
    clt_store_release(lane->is_taken, 0);
    if (clt_unlikely(head % BELL_WORDS + words >= BELL_WORDS))
        clt_buffer_ring_bell(buffer);
    return has_room;
}

void clt_trace_write(enum clt_trace_event_id event, const void *payload)
{
    if (!buffer)
        return;
    size_t words = count_words(&clt_trace_events[event], payload);
    struct clt_lane *lane =
        words <= CLT_LANE_WORDS ? take_lane(((const struct clt_trace_origin *)payload)->tid) : NULL;
    if (!lane || !put_event(lane, event, payload, words))
        clt_add(buffer->lost, 1);
}
