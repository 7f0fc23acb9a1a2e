/*
 * Keeps the holdups of each queue, and of each thread in a blocking call.
 *
 * Threads that share a queue write its gate without a lock. What they lose that way can change the
 * explanation of a hang, and never a verdict.
 */
#include "registry/lifetime/waits.h"

#include "core/fork.h"

bool clt_waits_are_followed;

static clt_object_id latest_queue;
static bool (*probe)(const void *queue);

static void after_fork(void)
{
    clt_waits_are_followed = false;
    latest_queue = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_waits_set_probe(bool (*is_in_order)(const void *queue))
{
    clt_store(probe, is_in_order);
}

void clt_waits_note_queue(const void *queue)
{
    struct clt_entry entry = clt_index_find_live(queue);
    if (!entry.record || clt_load(clt_waits_are_followed))
        return;
    clt_object_id id = clt_id_make(entry.ref, entry.state);
    clt_object_id earlier = clt_exchange(latest_queue, id);
    if (earlier && earlier != id && clt_id_is_held(earlier))
        clt_store(clt_waits_are_followed, true);
}

/* Steps wrap around. */
static bool is_at_or_after(uint32_t step, uint32_t other)
{
    return (int32_t)(step - other) >= 0;
}

static bool still_holds(uint64_t shut)
{
    return shut && clt_load(clt_gate_at(clt_shut_gate(shut))->opened) == (uint32_t)shut;
}

static struct clt_holdup holdup_at(const struct clt_holdups *holdups, unsigned index)
{
    const struct clt_holdup *item = &holdups->items[index];
    return (struct clt_holdup){clt_load_acquire(item->shut), clt_load(item->site),
                               clt_load(item->step)};
}

/* A full list keeps its oldest and its latest. With `merges`, one for each gate is enough. */
static void add(struct clt_holdups *holdups, struct clt_holdup holdup, bool merges)
{
    unsigned count = clt_load(holdups->count);
    unsigned place = count < CLT_HOLDUPS ? count : CLT_HOLDUPS - 1;
    for (unsigned i = count; i-- > 0;) {
        uint64_t shut = clt_load_acquire(holdups->items[i].shut);
        if (shut == holdup.shut && merges)
            return;
        if (!still_holds(shut))
            place = i;
    }
    struct clt_holdup *item = &holdups->items[place];
    clt_store(item->site, holdup.site);
    clt_store(item->step, holdup.step);
    clt_store_release(item->shut, holdup.shut);
    if (place == count)
        clt_store_release(holdups->count, count + 1);
}

/* Adds what holds up a queue's command number `step`, or with `is_all` any command of it. */
static void add_from_queue(struct clt_holdups *found, const struct clt_gate *queue, uint32_t step,
                           bool is_all)
{
    bool is_in_order = clt_load(queue->state) == CLT_GATE_IN_ORDER;
    for (unsigned i = 0; i < clt_load(queue->holdups.count); i++) {
        struct clt_holdup each = holdup_at(&queue->holdups, i);
        bool applies =
            is_all || (is_in_order ? is_at_or_after(step, each.step) : step == each.step);
        if (applies && still_holds(each.shut))
            add(found, each, true);
    }
}

static void add_gate(struct clt_holdups *found, clt_ref gate, uint32_t opened,
                     const struct clt_record *event)
{
    add(found, (struct clt_holdup){clt_shut(gate, opened), clt_load(event->created), 0}, true);
}

static void add_from_event(struct clt_holdups *found, struct clt_call call, struct clt_wait *wait,
                           const struct clt_record *event)
{
    struct clt_gate *user = clt_gate_if_unset(event);
    if (user) {
        add_gate(found, clt_gate_peek(event), clt_load(user->opened), event);
        if (clt_add(user->waiters, 1) == 1)
            clt_store(user->awaited, clt_call_site(call));
        wait->has_user_event = true;
        return;
    }
    uint32_t stamp = (uint32_t)(clt_load(event->label) >> CLT_STAMP_SHIFT), step = stamp - 1;
    clt_ref parent = stamp ? clt_load(event->parent) : 0;
    clt_ref gate = parent ? clt_gate_peek(clt_record_at(parent)) : 0;
    struct clt_gate *queue = clt_gate_at(gate);
    if (!queue)
        return;
    /* A thread that waits for events flushes their queues. A command does not. */
    if (wait->blocks && !wait->queue)
        clt_gate_open(queue);
    uint32_t opened = clt_load(queue->opened);
    if (queue != wait->gate && is_at_or_after(step, opened))
        add_gate(found, gate, opened, event);
    add_from_queue(found, queue, step, false);
}

static struct clt_record *live(const void *handle, clt_kind kind)
{
    struct clt_record *record = clt_index_find_live(handle).record;
    return record && clt_load(record->kind) == kind ? record : NULL;
}

/* Gives the command a step of its own, and leaves its holdups with its queue. */
static void hold_up(struct clt_wait *wait, const struct clt_holdups *found)
{
    struct clt_gate *queue = wait->gate;
    bool (*is_in_order)(const void *) = clt_load(probe);
    if (clt_load(queue->state) == CLT_GATE_UNKNOWN && is_in_order)
        clt_store(queue->state,
                  is_in_order(wait->queue) ? CLT_GATE_IN_ORDER : CLT_GATE_OUT_OF_ORDER);
    wait->is_held_up = true;
    clt_store(queue->step, ++wait->step + 1);
    for (unsigned i = 0; i < found->count; i++)
        add(&queue->holdups,
            (struct clt_holdup){found->items[i].shut, found->items[i].site, wait->step},
            clt_load(queue->state) == CLT_GATE_IN_ORDER);
}

static void block(struct clt_ledger_thread *thread, struct clt_call call,
                  const struct clt_wait *wait, const struct clt_holdups *found)
{
    clt_store(thread->holdups.count, 0);
    for (unsigned i = 0; i < found->count; i++)
        add(&thread->holdups, found->items[i], false);
    if (wait->gate)
        add_from_queue(&thread->holdups, wait->gate, wait->step, wait->flushes);
    clt_store_release(thread->blocked_in, call.function + 1);
}

void clt_wait_begin(struct clt_call call, struct clt_wait *wait)
{
    struct clt_thread_state *self = clt_thread_state_peek();
    struct clt_record *queue = live(wait->queue, CLT_QUEUE);
    if (queue) {
        wait->gate = wait->flushes ? clt_gate_at(clt_gate_peek(queue)) : clt_gate_of(queue);
        wait->step = wait->gate ? clt_load(wait->gate->step) : 0;
    }
    struct clt_holdups found;
    found.count = 0;
    for (cl_uint i = 0; wait->list && i < wait->count; i++) {
        const struct clt_record *event = live(wait->list[i], CLT_EVENT);
        if (event)
            add_from_event(&found, call, wait, event);
    }
    if (found.count && wait->gate)
        hold_up(wait, &found);
    if (wait->blocks && self)
        block(self->counters, call, wait, &found);
    if (wait->gate && (wait->blocks || wait->flushes))
        clt_gate_open(wait->gate);
}

/* Drops the holdups of the command `step`, and with `and_earlier` of those before it. */
static void drop(struct clt_holdups *holdups, uint32_t step, bool and_earlier)
{
    for (unsigned i = 0; i < clt_load(holdups->count); i++) {
        uint32_t each = clt_load(holdups->items[i].step);
        if (and_earlier ? is_at_or_after(step, each) : step == each)
            clt_store(holdups->items[i].shut, 0);
    }
}

/* A call that has failed waits for nothing. Its list is as it was, even if `event` lies in it. */
static void withdraw(const struct clt_wait *wait)
{
    for (cl_uint i = 0; wait->has_user_event && i < wait->count; i++) {
        const struct clt_record *event = live(wait->list[i], CLT_EVENT);
        struct clt_gate *user = event ? clt_gate_if_unset(event) : NULL;
        uint32_t waiters = user ? clt_load(user->waiters) : 0;
        while (waiters && !clt_cas(user->waiters, &waiters, waiters - 1))
            continue;
    }
    if (wait->is_held_up)
        drop(&wait->gate->holdups, wait->step, false);
}

void clt_wait_end(const struct clt_wait *wait, bool succeeded)
{
    struct clt_thread_state *self = wait->blocks ? clt_thread_state_peek() : NULL;
    if (self)
        clt_store(self->counters->blocked_in, 0);
    if (!succeeded)
        withdraw(wait);
    if (!succeeded || !wait->gate)
        return;
    if (wait->blocks)
        drop(&wait->gate->holdups, wait->step,
             wait->flushes || clt_load(wait->gate->state) == CLT_GATE_IN_ORDER);
    struct clt_record *event = wait->event ? live(*wait->event, CLT_EVENT) : NULL;
    if (event)
        clt_store(event->label, (clt_ref)clt_load(event->label) | clt_wait_stamp(wait->step));
}
