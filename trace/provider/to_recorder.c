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
    clt_sleep_nanoseconds(1000000);
    errno = saved_errno;

    uint32_t beats = clt_load(buffer->beats);
    if (beats != wait->beats)
        *wait = (struct wait){.beats = beats};
    if (++wait->milliseconds > CLT_PATIENCE_MILLISECONDS)
        clt_store(buffer->is_closed, 1);
    return !clt_load(buffer->is_closed);
}

static bool has_room(const struct clt_lane *lane, size_t words)
{
    return clt_load(lane->head) + words - clt_load_acquire(lane->tail) <= CLT_LANE_WORDS;
}

static bool try_take(struct clt_lane *lane, size_t words)
{
    if (!has_room(lane, words) || clt_load(lane->is_taken) || clt_exchange(lane->is_taken, 1))
        return false;
    /* Another thread may have written meanwhile. */
    if (has_room(lane, words))
        return true;
    clt_store_release(lane->is_taken, 0);
    return false;
}

/* A thread keeps to one lane while that is free and has room. NULL if the buffer is closed. */
static struct clt_lane *take_lane(uint64_t thread, size_t words)
{
    struct wait wait = {0};
    if (clt_unlikely(words > CLT_LANE_WORDS || clt_load(buffer->is_closed)))
        return NULL;
    do {
        for (size_t i = 0; i < CLT_LANE_COUNT; i++) {
            struct clt_lane *lane = &buffer->lanes[i ^ thread % CLT_LANE_HALF];
            if (try_take(lane, words))
                return lane;
        }
    } while (wait_more(&wait));
    return NULL;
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

void clt_trace_write(enum clt_trace_event_id id, const void *payload)
{
    if (!buffer)
        return;
    const struct clt_trace_event *event = &clt_trace_events[id];
    size_t words = count_words(event, payload);
    struct clt_lane *lane = take_lane(((const struct clt_trace_origin *)payload)->tid, words);
    if (!lane) {
        clt_add(buffer->lost, 1);
        return;
    }
    uint64_t *ring = buffer->words[lane - buffer->lanes];
    uint64_t head = clt_load(lane->head);
    __builtin_prefetch(&ring[(head + CLT_PREFETCH_WORDS) % CLT_LANE_WORDS], 1);
    ring[(head + CLT_HEADER_TAG) % CLT_LANE_WORDS] = (uint64_t)id << 32 | words;
    ring[(head + CLT_HEADER_TIME) % CLT_LANE_WORDS] = clt_now_nanoseconds();
    put_fields(ring, head + CLT_HEADER_WORDS, event, payload);
    clt_store_release(lane->head, head + words);
    clt_store_release(lane->is_taken, 0);
    if (clt_unlikely(head % BELL_WORDS + words >= BELL_WORDS))
        clt_buffer_ring_bell(buffer);
}
