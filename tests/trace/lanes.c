/* Both ends of a buffer in one process, so that the test chooses who stops where. */
#include <criterion/criterion.h>
#include <pthread.h>

#include "observers/plugins/recorder_memory.h"
#include "trace/provider/provider.h"
#include "trace/record/lanes.h"

#define THREADS (CLT_LANE_COUNT + 2)
#define TURNS 2000

static struct clt_buffer buffer;
static struct clt_lanes lanes = {.buffer = &buffer};
static struct clt_lane_event event;

void *clt_private_share_with_recorder(size_t size, uint32_t format)
{
    cr_assert(size == sizeof buffer && format == CLT_BUFFER_FORMAT);
    return &buffer;
}

static void write_gaps(uint64_t thread, uint64_t number, const char *text)
{
    clt_trace_write(CLT_TRACE_GAPS, &(struct clt_trace_gaps){.from.tid = thread,
                                                             .gaps = number,
                                                             .unmodelled = {text, strlen(text)}});
}

static bool read_first(void)
{
    clt_lanes_begin(&lanes);
    return clt_lanes_next(&lanes, &event);
}

TestSuite(lanes, .init = clt_trace_open);

Test(lanes, keep_a_text_whole_wherever_the_ring_starts_over)
{
    static char text[1000];
    for (size_t i = 0; buffer.lanes[0].head < 20 * (uint64_t)CLT_LANE_WORDS; i++) {
        size_t length = i % sizeof text;
        text[length] = '\0';
        write_gaps(0, i, text);
        cr_assert(read_first() && event.id == CLT_TRACE_GAPS && event.payload.gaps.gaps == i);
        cr_assert(event.payload.gaps.unmodelled.length == length &&
                  memcmp(event.payload.gaps.unmodelled.data, text, length) == 0);
        cr_assert_not(clt_lanes_next(&lanes, &event));
        text[length] = (char)('a' + i % 26);
    }
}

Test(lanes, let_a_thread_write_past_its_own_unfinished_event)
{
    write_gaps(0, 1, "");
    buffer.lanes[0].is_taken = 1;
    buffer.words[0][buffer.lanes[0].head] = UINT64_MAX;
    write_gaps(0, 2, "");
    cr_assert(read_first() && event.payload.gaps.gaps == 1);
    cr_assert(clt_lanes_next(&lanes, &event) && event.payload.gaps.gaps == 2);
    cr_assert(!clt_lanes_next(&lanes, &event) && !lanes.is_damaged);
}

Test(lanes, take_what_the_first_half_has_no_room_for_in_the_second)
{
    uint64_t written = 0;
    while (buffer.lanes[CLT_LANE_HALF].head == 0)
        write_gaps(0, written++, "");
    uint64_t read = 0;
    for (bool more = read_first(); more; more = clt_lanes_next(&lanes, &event))
        read += event.payload.gaps.gaps == read;
    cr_assert(read == written - 1 &&
              read * event.size > (CLT_LANE_HALF - 1) * sizeof *buffer.words);
    lanes.first = CLT_LANE_HALF;
    cr_assert(read_first() && event.payload.gaps.gaps == read && buffer.lost == 0);
}

static uint64_t turn;

static void *take_turns(void *number)
{
    for (uint64_t mine = (uintptr_t)number; mine < TURNS; mine += THREADS) {
        while (clt_load_acquire(turn) != mine)
            usleep(1);
        write_gaps(TURNS - mine, mine, "");
        clt_store_release(turn, mine + 1);
    }
    return NULL;
}

Test(lanes, give_the_events_of_threads_in_the_order_in_which_they_happened)
{
    pthread_t threads[THREADS];
    for (uintptr_t i = 0; i < THREADS; i++)
        cr_assert(pthread_create(&threads[i], NULL, take_turns, (void *)i) == 0);
    for (uint64_t next = 0, time = 0; next < TURNS; usleep(100)) {
        for (bool more = read_first(); more; more = clt_lanes_next(&lanes, &event)) {
            cr_assert(event.payload.gaps.gaps == next++ && event.time > time);
            time = event.time;
        }
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

Test(lanes, refuse_what_the_process_has_overwritten)
{
    write_gaps(0, 1, "text");
    uint64_t *words = buffer.words[0];
    uint64_t *head = &buffer.lanes[0].head;
    uint64_t *text_length = &words[*head - 3];
    cr_assert(*text_length == strlen("text"));
    const struct {
        uint64_t *place;
        uint64_t value;
    } damages[] = {
        {head, 1},
        {head, UINT64_MAX},
        {&words[CLT_HEADER_TAG], 0},
        {&words[CLT_HEADER_TAG], words[CLT_HEADER_TAG] - 2},
        {&words[CLT_HEADER_TAG], (uint64_t)CLT_TRACE_EVENT_COUNT << 32 | *head},
        {text_length, 0},
        {text_length, UINT64_MAX},
    };
    for (size_t i = 0; i < sizeof damages / sizeof *damages; i++) {
        uint64_t was = *damages[i].place;
        *damages[i].place = damages[i].value;
        cr_assert(!read_first() && lanes.is_damaged, "damage %zu", i);
        *damages[i].place = was;
        lanes.is_damaged = false;
    }
    cr_assert(read_first());
}
