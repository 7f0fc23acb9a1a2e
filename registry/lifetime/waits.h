/*
 * Follows what commands and threads wait for, so that a hang can be explained. Nothing is followed
 * until the process has a user event or two queues, since nothing else holds a command back.
 */
#ifndef CLT_REGISTRY_LIFETIME_WAITS_H
#define CLT_REGISTRY_LIFETIME_WAITS_H

#include "registry/store/call.h"
#include "registry/store/gate.h"

extern CLT_HIDDEN bool clt_waits_are_followed;

/* After a queue has been recorded. */
void clt_waits_note_queue(const void *queue);

/* Gives the way to ask the driver whether a held queue runs its commands in order. */
void clt_waits_set_probe(bool (*is_in_order)(const void *queue));

/* Above its label, an event has one more than its command's step, or 0 if that is not known. */
#define CLT_STAMP_SHIFT 32

static inline uint64_t clt_wait_stamp(uint32_t step)
{
    return (step + UINT64_C(1)) << CLT_STAMP_SHIFT;
}

/* The stamp for a new event of a live queue. It stands unless clt_wait_end gives another. */
static CLT_ALWAYS_INLINE uint64_t clt_wait_first_stamp(clt_ref queue)
{
    const struct clt_gate *gate =
        clt_load(clt_waits_are_followed) ? clt_gate_of(clt_record_at(queue)) : NULL;
    return gate ? clt_wait_stamp(clt_load(gate->step)) : 0;
}

/* A call that has a wait list, blocks or flushes. */
struct clt_wait {
    const void *queue; /* or NULL */
    const cl_event *list;
    cl_event *event;
    cl_uint count;
    bool blocks;
    bool flushes; /* its queue, and is no command of it */
    /* The rest is for the two functions below. */
    bool has_user_event;
    bool is_held_up; /* by its own wait list */
    uint32_t step;
    struct clt_gate *gate; /* its queue's */
};

/* Before the driver has the call, and once its event is recorded. */
void clt_wait_begin(struct clt_call call, struct clt_wait *wait);
void clt_wait_end(const struct clt_wait *wait, bool succeeded);

#endif
