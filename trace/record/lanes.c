/* Merges the lanes of a buffer, and checks each event. */
#include "trace/record/lanes.h"

#include <string.h>

/* Room is given back in steps, since each store takes a cache line from the writer. */
#define TAIL_STEP_WORDS (CLT_LANE_WORDS / 8)

bool clt_lanes_have_events(const struct clt_buffer *buffer)
{
    for (size_t i = 0; i < CLT_LANE_COUNT; i++)
        if (clt_load(buffer->lanes[i].head) != clt_load(buffer->lanes[i].tail))
            return true;
    return false;
}

static void read_header(struct clt_lanes *lanes, struct clt_lane_cursor *cursor)
{
    const uint64_t *ring = lanes->buffer->words[cursor->lane];
    uint64_t tag = clt_load(ring[(cursor->at + CLT_HEADER_TAG) % CLT_LANE_WORDS]);
    cursor->event = (uint32_t)(tag >> 32);
    cursor->words = (uint32_t)tag;
    cursor->time = ring[(cursor->at + CLT_HEADER_TIME) % CLT_LANE_WORDS];
    __builtin_prefetch(&ring[(cursor->at + CLT_PREFETCH_WORDS) % CLT_LANE_WORDS]);
    uint64_t left = cursor->end - cursor->at;
    lanes->is_damaged |= left > CLT_LANE_WORDS || cursor->words < CLT_HEADER_WORDS ||
                         cursor->words > left || cursor->event >= CLT_TRACE_EVENT_COUNT;
}

/* The event's words in one piece: where they are, or a copy if the ring starts over among them. */
static const uint64_t *words_at(struct clt_lanes *lanes, const struct clt_lane_cursor *cursor)
{
    const uint64_t *ring = lanes->buffer->words[cursor->lane];
    size_t size = cursor->words * sizeof *ring;
    size_t first = clt_bytes_before_wrap(cursor->at, size);
    if (first == size)
        return &ring[cursor->at % CLT_LANE_WORDS];
    memcpy(lanes->copy, &ring[cursor->at % CLT_LANE_WORDS], first);
    memcpy((char *)lanes->copy + first, ring, size - first);
    return lanes->copy;
}

/*
 * The heads are read twice. An event that is due may follow from one in a lane whose head had been
 * read already, but that one was whole before the second reading.
 */
void clt_lanes_begin(struct clt_lanes *lanes)
{
    const struct clt_lane *shared = lanes->buffer->lanes + lanes->first;
    uint64_t due[CLT_LANE_HALF];
    for (size_t i = 0; i < CLT_LANE_HALF; i++)
        due[i] = clt_load_acquire(shared[i].head);
    lanes->cursor_count = 0;
    lanes->given = NULL;
    for (size_t i = 0; i < CLT_LANE_HALF; i++) {
        struct clt_lane_cursor cursor = {.lane = lanes->first + i,
                                         .at = clt_load(shared[i].tail),
                                         .due = due[i],
                                         .end = clt_load_acquire(shared[i].head)};
        if (cursor.at != cursor.end) {
            read_header(lanes, &cursor);
            lanes->cursors[lanes->cursor_count++] = cursor;
        }
    }
}

static void give_back_room(struct clt_lanes *lanes, const struct clt_lane_cursor *cursor)
{
    clt_store_release(lanes->buffer->lanes[cursor->lane].tail, cursor->at);
    clt_add(lanes->buffer->beats, 1);
}

/* Passes the event that was given last, whose words its payload no longer needs. */
static void advance(struct clt_lanes *lanes, struct clt_lane_cursor *cursor)
{
    cursor->at += cursor->words;
    if (cursor->at == cursor->end || cursor->at % TAIL_STEP_WORDS < cursor->words)
        give_back_room(lanes, cursor);
    if (cursor->at == cursor->end)
        *cursor = lanes->cursors[--lanes->cursor_count];
    else
        read_header(lanes, cursor);
}

/* NULL once no event is due. */
static struct clt_lane_cursor *find_earliest(struct clt_lanes *lanes)
{
    struct clt_lane_cursor *earliest = lanes->cursors;
    bool is_any_due = false;
    for (size_t i = 0; i < lanes->cursor_count; i++) {
        struct clt_lane_cursor *cursor = &lanes->cursors[i];
        is_any_due |= cursor->at < cursor->due;
        if (cursor->time < earliest->time)
            earliest = cursor;
    }
    return is_any_due ? earliest : NULL;
}

/* False unless the fields fill the words exactly. */
static bool take_fields(const struct clt_trace_event *event, const uint64_t *word,
                        const uint64_t *end, char *payload)
{
    for (size_t i = 0; i < event->field_count; i++) {
        const struct clt_field *field = &event->fields[i];
        if (word == end)
            return false;
        uint64_t number = clt_load(*word++);
        if (field->form == CLT_FORM_INTEGER) {
            *(uint64_t *)(payload + field->offset) = number;
            continue;
        }
        if (number > (size_t)(end - word) * sizeof *word / field->size)
            return false;
        *(struct clt_span *)(payload + field->offset) = (struct clt_span){word, number};
        word += clt_words_of(number * field->size);
    }
    return word == end;
}

bool clt_lanes_next(struct clt_lanes *lanes, struct clt_lane_event *event)
{
    if (lanes->given)
        advance(lanes, lanes->given);
    struct clt_lane_cursor *cursor = lanes->given = lanes->is_damaged ? NULL : find_earliest(lanes);
    if (!cursor) {
        while (lanes->cursor_count > 0)
            give_back_room(lanes, &lanes->cursors[--lanes->cursor_count]);
        return false;
    }
    const uint64_t *words = words_at(lanes, cursor);
    event->id = cursor->event;
    event->size = cursor->words * sizeof *words;
    if (!take_fields(&clt_trace_events[event->id], words + CLT_HEADER_WORDS, words + cursor->words,
                     (char *)&event->payload)) {
        lanes->is_damaged = true;
        return false;
    }
    /* A thread that was preempted while it wrote is late. The time it gets is still in its write.
     */
    event->time = lanes->latest = cursor->time > lanes->latest ? cursor->time : lanes->latest + 1;
    return true;
}
