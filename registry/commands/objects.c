/* Gives each kind of object the shadow that its commands need. */
#include "registry/commands/objects.h"

#include "registry/commands/findings/conflict.h"
#include "registry/commands/findings/hosted.h"
#include "registry/commands/order.h"
#include "registry/commands/semaphores.h"
#include "registry/commands/state/guard.h"
#include "registry/commands/state/shadow.h"
#include "registry/store/allocations.h"
#include "registry/store/snapshot.h"

static void add_window(clt_object_id id, const struct clt_record *record,
                       const struct clt_new_shadow *made)
{
    const struct clt_window *parent =
        record->parent ? clt_window_of(clt_id_make(record->parent,
                                                   clt_load(clt_record_at(record->parent)->state)))
                       : NULL;
    struct clt_window window = made->window;
    size_t extent = record->kind == CLT_IMAGE ? made->extent : record->bytes;
    if (parent) {
        window.memory = parent->memory;
        window.range.from =
            parent->range.from + (record->kind == CLT_SUB_BUFFER ? record->origin : 0);
        window.is_vague |= parent->pixel_size != 0;
    }
    window.range.to = window.range.from + extent;
    const struct clt_window *added = extent ? clt_window_add(id, &window) : NULL;
    if (!added || parent)
        return;
    if (clt_kind_has(record->kind, CLT_TRAIT_POINTER))
        added->memory->is_coarse = record->map_filter & CLT_COARSE_GRAINED;
    else if (record->kind != CLT_SUB_BUFFER && record->host)
        clt_hosted_add(added->memory, (struct clt_range){record->host, record->host + extent});
}

static void add_queue(clt_object_id id, bool is_in_order)
{
    struct clt_queue_order *queue =
        clt_queue_order_new(id, clt_id_of_ancestor(id, CLT_CONTEXT), is_in_order);
    if (queue)
        clt_shadow_set(id, queue, clt_queue_order_release);
}

static void add_gate(clt_object_id id)
{
    struct clt_node *gate = clt_node_new(NULL, 0);
    if (gate)
        clt_shadow_set(id, gate, clt_node_release);
}

void clt_follow_created(const struct clt_new_shadow *made)
{
    struct clt_record record;
    clt_object_id id;
    if (!clt_snapshot_by_key((uintptr_t)made->handle, &record, &id) || !clt_guard_enter())
        return;
    if (made->is_shared)
        clt_shadow_doubt(id);
    if (record.kind == CLT_QUEUE)
        add_queue(id, !made->is_out_of_order);
    else if (record.kind == CLT_KERNEL)
        clt_footprints_add_kernel(id, made->kernel);
    else if (record.kind == CLT_EVENT && !made->is_shared)
        add_gate(id);
    else if (record.kind == CLT_SEMAPHORE && !made->is_shared)
        clt_semaphores_add(id);
    else if (record.kind == CLT_SUB_BUFFER ||
             (clt_kind_has(record.kind, CLT_TRAIT_MEMORY) && record.kind != CLT_PIPE))
        add_window(id, &record, made);
    clt_conflicts_report();
}
