/*
 * A command is placed once the driver has accepted it, since one that fails touches nothing. Two
 * sorts cannot wait for that: what blocks, and what another thread may see the effect of at once.
 */
#include "registry/commands/enqueue.h"

#include "registry/commands/findings/mappings.h"
#include "registry/commands/findings/races.h"
#include "registry/commands/findings/sources.h"
#include "registry/commands/flushes.h"
#include "registry/commands/footprints.h"
#include "registry/commands/recordings.h"
#include "registry/commands/semaphores.h"
#include "registry/commands/state/shadow.h"
#include "registry/commands/waits.h"
#include "registry/store/details.h"

static uint64_t serial;

static struct clt_queue_order *find_queue(const clt_call_event *call)
{
    const void *handle = clt_argument_meaning(call, CLT_MEANING_QUEUE);
    const void *replayed = handle ? NULL : clt_argument_meaning(call, CLT_MEANING_REPLAYS_OBJECT);
    if (!replayed)
        return clt_shadow_of(clt_id_of_handle(handle), clt_queue_order_release);
    size_t count;
    const void *const *queues = clt_argument_array(call, CLT_MEANING_REPLAYS_QUEUES, &count);
    clt_object_id id = count ? clt_id_of_handle(queues[0]) : clt_recordings_queue(replayed);
    const struct clt_details *details =
        id ? clt_details_peek(clt_id_record(clt_id_of_handle(replayed))) : NULL;
    /* Only the first of several queues is followed. */
    if (count > 1 || (details && clt_load(details->holds)))
        clt_shadow_doubt(id);
    return clt_shadow_of(id, clt_queue_order_release);
}

void clt_enqueue_flush(const void *handle)
{
    struct clt_queue_order *queue =
        clt_shadow_of(clt_id_of_handle(handle), clt_queue_order_release);
    if (queue)
        queue->flushed = serial;
}

static struct clt_node *awaited_at(const struct clt_enqueue *enqueue, const cl_event *place)
{
    bool is_overwritten = place == clt_argument_meaning(enqueue->call, CLT_MEANING_EVENT);
    cl_event event = is_overwritten ? enqueue->overwritten : *place;
    return clt_shadow_of(clt_id_of_handle(event), clt_node_release);
}

static void follow_events(const struct clt_enqueue *enqueue, struct clt_node *node,
                          struct clt_wait_list waits)
{
    for (size_t i = 0; i < waits.count; i++) {
        struct clt_node *earlier = awaited_at(enqueue, &waits.events[i]);
        if (!earlier) {
            clt_shadow_doubt(node->by.context);
            continue;
        }
        clt_node_follow(node, earlier);
        if (node->queue)
            clt_flushes_depend(node, earlier);
        else if (earlier->queue)
            earlier->queue->flushed = serial;
    }
}

/* The call's node, after its queue and its wait list. NULL if its queue is not known. */
static struct clt_node *place(const struct clt_enqueue *enqueue, bool is_wait)
{
    const clt_call_event *call = enqueue->call;
    const struct clt_signature *signature = &clt_signatures[clt_function_of(call)];
    struct clt_queue_order *queue = find_queue(call);
    if (!queue && (!is_wait || signature->offsets[CLT_MEANING_QUEUE]))
        return NULL;
    struct clt_wait_list waits = clt_call_wait_list(call);
    unsigned flags = clt_node_flags_of(call, waits.count);
    if (signature->offsets[CLT_MEANING_FREES] && clt_argument_meaning(call, CLT_MEANING_CALLBACK))
        flags |= CLT_NODE_CALLS_BACK;
    struct clt_node *node = clt_node_new(queue, flags);
    if (node) {
        node->by.serial = ++serial;
        node->by.site = enqueue->site;
        if (waits.count)
            follow_events(enqueue, node, waits);
    }
    return node;
}

static void each_semaphore(const clt_call_event *call, enum clt_meaning meaning,
                           struct clt_node *node, void (*visit)(struct clt_node *, const void *))
{
    size_t count;
    const void *const *semaphores = clt_argument_array(call, meaning, &count);
    for (size_t i = 0; i < count; i++)
        visit(node, semaphores[i]);
}

static struct clt_node *replay(struct clt_node *start, const void *command_buffer)
{
    struct clt_node *end = clt_node_new(start->queue, 0);
    if (!end)
        return start;
    end->by = start->by;
    end->by.stamp.tick = 0;
    clt_recordings_replay(command_buffer, start, end);
    clt_node_submit(end, NULL, 0);
    clt_node_release(start);
    return end;
}

static struct clt_node *submit(const struct clt_enqueue *enqueue, cl_event event)
{
    const clt_call_event *call = enqueue->call;
    const struct clt_signature *signature = &clt_signatures[clt_function_of(call)];
    struct clt_node *node = place(enqueue, false);
    if (!node)
        return NULL;
    struct clt_footprints *list = clt_footprints_of(call);
    node->by.event = event;
    node->by.label = list->label;
    if (signature->offsets[CLT_MEANING_LAUNCHES]) {
        clt_node_submit(node, list->items, list->count);
        return node;
    }
    clt_footprints_add_mapping(list, call);
    if (signature->writes.object && list->count && !list->items->is_write &&
        list->items->memory == &clt_host_memory)
        clt_sources_watch(list->items, &node->by);
    each_semaphore(call, CLT_MEANING_AWAITS, node, clt_semaphores_await);
    clt_node_submit(node, list->items, list->count);
    each_semaphore(call, CLT_MEANING_SIGNALS, node, clt_semaphores_signal);
    const void *replayed = clt_argument_meaning(call, CLT_MEANING_REPLAYS_OBJECT);
    return replayed ? replay(node, replayed) : node;
}

static void yield_sources(const struct clt_enqueue *enqueue)
{
    const clt_call_event *call = enqueue->call;
    const void *unmapped = clt_argument_meaning(call, CLT_MEANING_UNMAPS_POINTER);
    const void *replayed = clt_argument_meaning(call, CLT_MEANING_REPLAYS_OBJECT);
    if (unmapped) {
        clt_object_id object = clt_mapped_object(call, CLT_MEANING_UNMAPS_OBJECT);
        struct clt_range host = clt_mappings_at(object, unmapped);
        clt_sources_yield(host, enqueue->site);
        clt_races_doubt_host(host);
    } else if (replayed) {
        clt_recordings_yield_sources(replayed, enqueue->site);
    } else if (clt_signatures[clt_function_of(call)].writes.is_pointer) {
        const struct clt_footprints *list = clt_footprints_of(call);
        clt_sources_yield_to(list->items, list->count, enqueue->site);
    }
}

static struct clt_node *begin_wait(const struct clt_enqueue *enqueue)
{
    struct clt_node *node = place(enqueue, true);
    if (!node)
        return NULL;
    clt_node_open(node);
    if (node->queue) {
        node->queue->flushed = serial;
        clt_flushes_await(node);
        return node;
    }
    struct clt_wait_list waits = clt_call_wait_list(enqueue->call);
    for (size_t i = 0; i < waits.count; i++)
        if (awaited_at(enqueue, &waits.events[i]))
            clt_flushes_await(awaited_at(enqueue, &waits.events[i]));
    return node;
}

struct clt_node *clt_enqueue_begin(const struct clt_enqueue *enqueue)
{
    const uint8_t *offsets = clt_signatures[clt_function_of(enqueue->call)].offsets;
    yield_sources(enqueue);
    if (clt_call_blocks(enqueue->call))
        return begin_wait(enqueue);
    bool is_seen_at_once = offsets[CLT_MEANING_FREES] || offsets[CLT_MEANING_SIGNALS];
    return is_seen_at_once ? submit(enqueue, NULL) : NULL;
}

static void end_wait(const struct clt_enqueue *enqueue, const struct clt_node *node, cl_int status)
{
    if (status == CL_SUCCESS && node->queue) {
        struct clt_footprints *list = clt_footprints_of(enqueue->call);
        clt_footprints_add_mapping(list, enqueue->call);
        clt_node_judge_ended(node, list->items, list->count);
    }
    bool was_terminated = status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    clt_timeline.is_generous |= was_terminated;
    if (status == CL_SUCCESS || was_terminated)
        clt_waits_learn(&node->clock, (struct clt_stamp){0}, enqueue->site);
}

void clt_enqueue_end(const struct clt_enqueue *enqueue, struct clt_node *node, cl_int status)
{
    const cl_event *event =
        status == CL_SUCCESS ? clt_argument_meaning(enqueue->call, CLT_MEANING_EVENT) : NULL;
    if (!node && status == CL_SUCCESS)
        node = submit(enqueue, event ? *event : NULL);
    else if (node && !(node->flags & CLT_NODE_IS_COMMAND))
        end_wait(enqueue, node, status);
    else if (node && status != CL_SUCCESS)
        clt_shadow_doubt(node->by.context);
    if (node && event)
        clt_shadow_set(clt_id_of_handle(*event), node, clt_node_release);
    else if (node)
        clt_node_release(node);
}
