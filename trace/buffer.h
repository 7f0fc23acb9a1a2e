/*
 * The memory through which one process passes its events to the recorder.
 *
 * It has several lanes, each a ring of words. A thread takes a free lane, writes one event, moves
 * the head past it, and frees the lane. So a thread that never comes back, because a signal handler
 * exits or the process is killed, leaves nothing half written and holds up no other.
 *
 * An event is a header and then its fields in order: an integer as one word, and a text
 * or elements as their count and their bytes, padded to whole words. The recorder trusts none of
 * it.
 */
#ifndef CLT_TRACE_BUFFER_H
#define CLT_TRACE_BUFFER_H

#include <linux/futex.h>
#include <stdalign.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/atomic.h"
#include "registry/layout.h"
#include "trace/payloads.h"

/* Differs between builds whose events differ. */
#define CLT_BUFFER_FORMAT ((uint32_t)CLT_LEDGER_VERSION + CLT_TRACE_EVENT_COUNT)

/* The recorder has a thread for each half of the lanes. Writers use the second only as overflow. */
#define CLT_LANE_COUNT 8
#define CLT_LANE_HALF (CLT_LANE_COUNT / 2)
#define CLT_LANE_WORDS (64 << 10)

/* The recorder beats this often while a buffer has events for it, and a writer waits this long. */
#define CLT_BEAT_MILLISECONDS 100
#define CLT_PATIENCE_MILLISECONDS 2000

/* The first words of an event. */
enum clt_header_word {
    CLT_HEADER_TAG,  /* its clt_trace_event_id in the high half, and all its words in the low */
    CLT_HEADER_TIME, /* CLOCK_MONOTONIC, in nanoseconds */
    CLT_HEADER_WORDS,
};

/* Both sides fetch this many words ahead, since the other's processor has them. */
#define CLT_PREFETCH_WORDS 64

/* Both ends count words, and only grow. */
struct clt_lane {
    alignas(64) uint64_t head; /* the writers' */
    uint32_t is_taken;
    alignas(64) uint64_t tail; /* the recorder's */
};

struct clt_buffer {
    struct clt_lane lanes[CLT_LANE_COUNT];
    uint64_t lost;  /* the events that came after it was closed */
    uint32_t beats; /* shows that the recorder lives */
    uint32_t bell;  /* a futex that wakes it */
    /* By the recorder when it stops, or by a writer that has lost patience. Never cleared. */
    uint32_t is_closed;
    alignas(64) uint64_t words[CLT_LANE_COUNT][CLT_LANE_WORDS];
};

static inline size_t clt_words_of(size_t bytes)
{
    return (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

/* Of `size` bytes from word `at` on, those before the ring starts over. */
static inline size_t clt_bytes_before_wrap(uint64_t at, size_t size)
{
    size_t room = (CLT_LANE_WORDS - at % CLT_LANE_WORDS) * sizeof(uint64_t);
    return size < room ? size : room;
}

static inline void clt_buffer_ring_bell(struct clt_buffer *buffer)
{
    clt_add(buffer->bell, 1);
    syscall(SYS_futex, &buffer->bell, FUTEX_WAKE, 2, NULL, NULL, 0);
}

#endif
