/* A replay runs on a queue of its own, between two commands of the real one. */
#include "registry/commands/recordings.h"

#include <utlist.h>

#include "core/hash.h"
#include "registry/commands/findings/sources.h"
#include "registry/commands/footprints.h"
#include "registry/commands/state/guard.h"
#include "registry/commands/state/shadow.h"

struct recorded {
    clt_ref site, label;
    unsigned flags;
    cl_uint sync_point;
    size_t footprint_count, wait_count;
    struct clt_footprint *footprints;
    struct recorded **waits;
    struct clt_node *node; /* during a replay */
    struct recorded *prev, *next;
    UT_hash_handle hh;
};

struct recording {
    struct recorded *commands, *by_sync_point;
    struct clt_node *latest;
};

static void drop_recording(void *shadow)
{
    struct recording *recording = shadow;
    struct recorded *each, *next;
    HASH_CLEAR(hh, recording->by_sync_point);
    DL_FOREACH_SAFE (recording->commands, each, next) {
        for (size_t i = 0; i < each->footprint_count; i++)
            clt_memory_release(each->footprints[i].memory);
        clt_free(each);
    }
    if (recording->latest)
        clt_node_release(recording->latest);
    clt_free(recording);
}

static struct recording *find(const void *command_buffer)
{
    return clt_shadow_of(clt_id_of_handle(command_buffer), drop_recording);
}

static struct recording *find_or_make(const void *command_buffer)
{
    struct recording *made = find(command_buffer) ? NULL : clt_guard_alloc(sizeof *made);
    if (made)
        clt_shadow_set(clt_id_of_handle(command_buffer), made, drop_recording);
    return find(command_buffer);
}

static void link_sync_points(struct recording *recording, struct recorded *command,
                             const cl_uint *waits, size_t count, const cl_uint *sync_point)
{
    for (size_t i = 0; i < count; i++) {
        struct recorded *earlier;
        HASH_FIND(hh, recording->by_sync_point, &waits[i], sizeof *waits, earlier);
        if (earlier)
            command->waits[command->wait_count++] = earlier;
        else
            command->flags |= CLT_NODE_FOLLOWS_ALL;
    }
    if (!sync_point)
        return;
    command->sync_point = *sync_point;
    HASH_ADD(hh, recording->by_sync_point, sync_point, sizeof *sync_point, command);
    if (!command->hh.tbl)
        clt_guard_stop(CLT_GAP_MEMORY);
}

void clt_recordings_add(const clt_call_event *call, clt_ref site)
{
    struct recording *recording = find_or_make(clt_argument_meaning(call, CLT_MEANING_RECORDS));
    const struct clt_footprints *list = clt_footprints_of(call);
    size_t wait_count;
    const cl_uint *waits = clt_argument_array(call, CLT_MEANING_SYNC_WAITS, &wait_count);
    size_t size = sizeof(struct recorded) + list->count * sizeof(struct clt_footprint) +
                  wait_count * sizeof(struct recorded *);
    struct recorded *command = recording ? clt_guard_alloc(size) : NULL;
    if (!command)
        return;
    command->site = site;
    command->label = list->label;
    command->flags = clt_node_flags_of(call, wait_count);
    command->footprints = (struct clt_footprint *)(command + 1);
    command->waits = (struct recorded **)(command->footprints + list->count);
    for (; command->footprint_count < list->count; command->footprint_count++) {
        command->footprints[command->footprint_count] = list->items[command->footprint_count];
        clt_memory_retain(list->items[command->footprint_count].memory);
    }
    link_sync_points(recording, command, waits, wait_count,
                     clt_argument_meaning(call, CLT_MEANING_SYNC_POINT));
    DL_APPEND(recording->commands, command);
}

clt_object_id clt_recordings_queue(const void *command_buffer)
{
    return clt_id_of_ancestor(clt_id_of_handle(command_buffer), CLT_QUEUE);
}

void clt_recordings_yield_sources(const void *command_buffer, clt_ref site)
{
    const struct recording *recording = find(command_buffer);
    for (struct recorded *each = recording ? recording->commands : NULL; each; each = each->next)
        clt_sources_yield_to(each->footprints, each->footprint_count, site);
}

static void replay_one(struct recorded *command, struct clt_queue_order *queue,
                       struct clt_node *start)
{
    struct clt_node *node = command->node = clt_node_new(queue, command->flags);
    if (!node)
        return;
    node->by.serial = start->by.serial;
    node->by.site = start->by.site;
    node->by.event = start->by.event;
    node->by.recorded = command->site;
    node->by.label = command->label;
    clt_node_follow(node, start);
    for (size_t i = 0; i < command->wait_count; i++)
        if (command->waits[i]->node)
            clt_node_follow(node, command->waits[i]->node);
    clt_node_submit(node, command->footprints, command->footprint_count);
}

void clt_recordings_replay(const void *command_buffer, struct clt_node *start, struct clt_node *end)
{
    struct recording *recording = find_or_make(command_buffer);
    const struct clt_queue_order *real = start->queue;
    struct clt_queue_order *queue =
        recording ? clt_queue_order_new(real->id, real->context, real->is_in_order) : NULL;
    clt_node_follow(end, start);
    if (!queue)
        return;
    queue->chain = real->chain;
    struct recorded *each;
    DL_FOREACH (recording->commands, each)
        replay_one(each, queue, start);
    DL_FOREACH (recording->commands, each) {
        if (each->node) {
            clt_node_follow(end, each->node);
            clt_node_release(each->node);
        }
    }
    clt_queue_order_release(queue);
    if (recording->latest)
        clt_node_release(recording->latest);
    recording->latest = clt_node_retain(end);
}

struct clt_node *clt_recordings_latest(const void *command_buffer)
{
    const struct recording *recording = find(command_buffer);
    return recording ? recording->latest : NULL;
}
