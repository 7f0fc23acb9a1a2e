/*
 * A command is judged after all that comes before it. So a mapping whose unmap has not had its turn
 * by then may be open while the command runs.
 */
#include "registry/commands/findings/mappings.h"

#include <utlist.h>

#include "registry/commands/findings/conflict.h"
#include "registry/commands/state/guard.h"

#define MAPPINGS_MAX 4096

struct clt_mapping {
    struct clt_footprint map;
    clt_object_id object;
    struct clt_range host;
    unsigned turns; /* of its map and its unmap, in either order */
    bool is_open;
    bool is_ending; /* its unmap is enqueued */
    struct clt_mapping *prev, *next;
};

static struct clt_mapping *mappings;
static size_t count;

static void after_fork(void)
{
    mappings = NULL;
    count = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_mappings_begin(struct clt_footprint *map, clt_object_id object, struct clt_range host)
{
    if (count == MAPPINGS_MAX) {
        clt_ledger_note_gap(CLT_GAP_COMMANDS);
        clt_timeline.is_generous = true;
        return;
    }
    struct clt_mapping *mapping = clt_guard_alloc(sizeof *mapping);
    if (!mapping)
        return;
    map->deed = CLT_DEED_MAP;
    map->mapping = mapping;
    *mapping = (struct clt_mapping){*map, object, host, .turns = 0};
    clt_memory_retain(map->memory)->mappings++;
    DL_APPEND(mappings, mapping);
    count++;
}

static bool is_at(const struct clt_mapping *mapping, clt_object_id object, const void *pointer)
{
    return mapping->object == object && mapping->host.from == (uintptr_t)pointer &&
           !mapping->is_ending;
}

struct clt_range clt_mappings_at(clt_object_id object, const void *pointer)
{
    struct clt_range host = {(uintptr_t)pointer, 0};
    const struct clt_mapping *each;
    DL_FOREACH (mappings, each)
        if (is_at(each, object, pointer) && each->host.to > host.to)
            host.to = each->host.to;
    return host;
}

bool clt_mappings_end(struct clt_footprint *unmap, clt_object_id object, const void *pointer)
{
    /* Which of several maps with one pointer it ends is unknown. To end a writer hides the most. */
    struct clt_mapping *each, *ended = NULL;
    size_t candidates = 0;
    DL_FOREACH (mappings, each)
        if (is_at(each, object, pointer) &&
            (!candidates++ || each->map.is_write > ended->map.is_write))
            ended = each;
    if (!ended)
        return false;
    ended->is_ending = true;
    *unmap = ended->map;
    unmap->deed = CLT_DEED_UNMAP;
    unmap->is_possible |= candidates > 1;
    return true;
}

void clt_mappings_skip(const struct clt_footprint *footprint)
{
    struct clt_mapping *mapping = footprint->mapping;
    if (!mapping || ++mapping->turns < 2)
        return;
    DL_DELETE(mappings, mapping);
    count--;
    mapping->map.memory->mappings--;
    clt_memory_release(mapping->map.memory);
    clt_free(mapping);
}

/* To the specification an object is mapped as a whole, but for a second map. */
static bool conflicts(const struct clt_footprint *footprint, const struct clt_footprint *map)
{
    struct clt_range shared;
    if (footprint->memory != map->memory || !(footprint->is_write || map->is_write))
        return false;
    return footprint->deed == CLT_DEED_MAP ? clt_rows_overlap(&footprint->rows, &map->rows, &shared)
                                           : clt_ranges_overlap(footprint->object, map->object);
}

static void find_conflict(const struct clt_footprint *own, const struct clt_enqueued *by)
{
    const struct clt_mapping *each, *rival = NULL;
    DL_FOREACH (mappings, each)
        if (each->is_open && conflicts(own, &each->map) && (!rival || each->map.is_write))
            rival = each;
    if (!rival)
        return;
    /* Only two maps that both write are plainly forbidden. */
    bool is_mixed = own->deed == CLT_DEED_MAP && own->is_write != rival->map.is_write;
    struct clt_conflict conflict = {CLT_CONFLICT_MAPPED,
                                    own->is_possible || rival->map.is_possible || is_mixed, *own,
                                    rival->map, .amount = rival->host.from};
    conflict.own.by = *by;
    clt_rows_overlap(&own->rows, &rival->map.rows, &conflict.shared);
    clt_conflict_note(&conflict);
}

void clt_mappings_judge(const struct clt_footprint *footprint, const struct clt_enqueued *by)
{
    if (footprint->deed <= CLT_DEED_MAP && !footprint->is_host_side)
        find_conflict(footprint, by);
    struct clt_mapping *mapping = footprint->mapping;
    if (mapping && footprint->deed == CLT_DEED_MAP) {
        mapping->map.by = *by;
        mapping->is_open = true;
    }
    clt_mappings_skip(footprint);
}

bool clt_mappings_may_change(struct clt_range host)
{
    const struct clt_mapping *each;
    DL_FOREACH (mappings, each)
        if (clt_ranges_overlap(each->host, host) &&
            (!each->is_open || each->is_ending || !clt_stamp_is_done(each->map.by.stamp)))
            return true;
    return false;
}
