/* <cltrack/registry.h> on replay: the answers are about the process of the current event. */
#include <string.h>

#include "config.h"
#include "report/formats/output.h"
#include "trace/replay/replay.h"

struct walk {
    clt_kinds kinds;
    const struct clt_traced_object *parent; /* or NULL for any */
    bool leaks_only;
    clt_mark since;
};

const char *clt_version(void)
{
    return CLT_VERSION_TEXT;
}

static clt_object_info describe(const struct clt_traced_object *object)
{
    bool held = object->references > 0;
    clt_object_info info = {
        .size = sizeof info,
        .handle = (void *)(uintptr_t)object->handle,
        .generation = object->generation,
        .kind = object->kind,
        .state = held               ? CLT_STATE_HELD
                 : object->is_dying ? CLT_STATE_DEAD
                                    : CLT_STATE_KEPT_ALIVE,
        .references = object->references,
        .thread = object->thread,
        .bytes = object->bytes,
        .origin = object->origin,
        .parent = (void *)(uintptr_t)object->parent,
        .label = object->label,
        .created = object->created,
        .retained = held ? object->last_site : 0,
        .released = held ? 0 : object->last_site,
        .ignored = object->ignored,
    };
    snprintf(info.name, sizeof info.name, "%s", object->name ? object->name : "");
    return info;
}

clt_state clt_lookup(const void *handle, clt_object_info *info)
{
    const struct clt_traced_object *object = clt_object_at(handle);
    if (!object)
        return CLT_STATE_UNKNOWN;
    clt_object_info whole = describe(object);
    if (info) {
        whole.size = info->size;
        memcpy(info, &whole, info->size < sizeof whole ? info->size : sizeof whole);
    }
    return whole.state;
}

static bool is_wanted(const struct walk *walk, const struct clt_traced_object *object)
{
    if (object->is_dying || !(walk->kinds & CLT_KIND_BIT(object->kind)) ||
        (walk->parent && walk->parent->generation != object->parent_generation))
        return false;
    return !walk->leaks_only || (object->references > 0 && !clt_object_is_root(object) &&
                                 !object->ignored && object->epoch >= walk->since);
}

static size_t each(struct walk walk, clt_visitor visit, void *user)
{
    size_t visited = 0;
    for (const struct clt_traced_object *object = clt_replay.process->objects; object;
         object = object->hh.next) {
        if (!is_wanted(&walk, object))
            continue;
        visited++;
        if (!visit)
            continue;
        clt_object_info info = describe(object);
        if (!visit(&info, user))
            break;
    }
    return visited;
}

size_t clt_each_object(clt_kinds kinds, clt_visitor visit, void *user)
{
    return each((struct walk){.kinds = kinds}, visit, user);
}

size_t clt_each_child(const void *handle, clt_visitor visit, void *user)
{
    struct walk walk = {.kinds = CLT_ALL_KINDS, .parent = clt_object_at(handle)};
    return walk.parent ? each(walk, visit, user) : 0;
}

size_t clt_each_held_since(clt_mark mark, clt_visitor visit, void *user)
{
    return each((struct walk){.kinds = CLT_ALL_KINDS, .leaks_only = true, .since = mark}, visit,
                user);
}

clt_mark clt_mark_now(void)
{
    return ++clt_replay.epoch;
}

size_t clt_check_leaks(clt_mark since)
{
    if (clt_each_held_since(since, NULL, NULL) == 0)
        return 0;
    struct clt_report *report =
        clt_report_new(clt_replay.report->strict, clt_replay.report->suppressions);
    clt_replay_report_leaks(report, clt_replay.process, since);
    size_t leaked = clt_report_totals(report).leaked_objects;
    clt_report_print(report, CLT_FORMAT_TEXT, 0, clt_replay.log);
    clt_report_free(report);
    return leaked;
}

clt_usage clt_usage_of(clt_kind kind)
{
    return (unsigned)kind < CLT_KIND_COUNT ? clt_replay.process->usage[kind] : (clt_usage){0};
}

clt_usage clt_usage_of_memory(void)
{
    return clt_replay.process->usage[CLT_USAGE_OF_MEMORY];
}

cl_int clt_set_name(const void *handle, const char *name)
{
    struct clt_traced_object *object = clt_object_at(handle);
    if (!object || object->is_dying || (name && strnlen(name, CLT_NAME_MAX + 1) > CLT_NAME_MAX))
        return CL_INVALID_VALUE;
    clt_object_rename(object, name);
    return CL_SUCCESS;
}

cl_int clt_ignore(const void *handle)
{
    struct clt_traced_object *object = clt_object_at(handle);
    if (!object || object->is_dying)
        return CL_INVALID_VALUE;
    object->ignored = true;
    clt_series_update(clt_replay.process, object);
    return CL_SUCCESS;
}

/* A scope concerns the calls that are made in it, and the trace's were made long ago. */
void clt_disable_begin(void)
{
}

void clt_disable_end(void)
{
}
