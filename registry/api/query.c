/* The public questions about objects and sites. */
#include <cltrack/registry.h>

#include <string.h>

#include "core/alloc.h"
#include "core/channel/channel.h"
#include "core/options/options.h"
#include "model/names.h"
#include "registry/api/backend.h"
#include "registry/plain_lines.h"
#include "registry/process.h"
#include "registry/store/children.h"
#include "registry/store/details.h"
#include "registry/store/pool.h"
#include "registry/store/snapshot.h"
#include "registry/track.h"

static void each_in_registry(clt_object_id parent, bool (*visit)(clt_ref ref, void *user),
                             void *user)
{
    clt_object_id *children = NULL;
    size_t count = 0;
    if (!parent || !clt_children_ids(parent, &children, &count))
        clt_pool_each(visit, user);
    for (size_t i = 0; i < count && visit(clt_id_ref(children[i]), user); i++)
        continue;
    clt_free(children);
}

static long print_leaks(clt_mark since)
{
    long leaks = clt_channel_check_leaks(since);
    if (leaks < 0 && !clt_options.silent)
        clt_plain_print_leaks(since, NULL);
    return leaks;
}

static const struct clt_backend registry = {
    .read = clt_snapshot_by_key,
    .each = each_in_registry,
    .pin = clt_track_pin,
    .unpin = clt_track_unpin,
    .print_leaks = print_leaks,
};

const struct clt_backend *clt_backend = &registry;

static const struct clt_ledger_site *site_at(clt_site site)
{
    bool inside = site && (uint64_t)site * CLT_LEDGER_UNIT < clt_load_acquire(clt_ledger->size);
    return inside ? clt_ledger_at(site) : NULL;
}

const char *clt_site_function(clt_site site)
{
    const struct clt_ledger_site *found = site_at(site);
    return found ? clt_function_name(found->function) : NULL;
}

size_t clt_site_frames(clt_site site, clt_stack_frame *frames, size_t capacity)
{
    const struct clt_ledger_site *found = site_at(site);
    if (!found)
        return 0;
    size_t depth = 0;
    for (size_t i = 0; i < found->depth; i++) {
        const struct clt_ledger_frame *frame = &found->frames[i];
        const struct clt_ledger_module *module =
            frame->module ? clt_ledger_at(frame->module) : NULL;
        if (module && module->language != CLT_LANGUAGE_NATIVE)
            continue;
        if (frames && depth < capacity) {
            frames[depth] = (clt_stack_frame){
                .address = frame->offset + (module ? module->bias : 0),
                .offset = frame->offset,
                .module = module ? clt_ledger_text(module->path) : NULL,
            };
        }
        depth++;
    }
    return depth;
}

static clt_state public_state(uint64_t state)
{
    if (clt_state_phase(state) == CLT_PHASE_HELD)
        return CLT_STATE_HELD;
    return clt_state_phase(state) == CLT_PHASE_KEPT_ALIVE ? CLT_STATE_KEPT_ALIVE : CLT_STATE_DEAD;
}

/* False if the record went to another object meanwhile, and took its details and parent with it. */
static bool describe(clt_object_id id, const struct clt_record *object, clt_object_info *info)
{
    enum clt_phase phase = clt_state_phase(object->state);
    bool has_parent = object->parent && phase != CLT_PHASE_DEAD;
    *info = (clt_object_info){
        .size = sizeof *info,
        .handle = clt_record_handle(object),
        .generation = clt_backend->recorded_id ? clt_backend->recorded_id(clt_id_ref(id)) : id,
        .kind = (clt_kind)object->kind,
        .state = public_state(object->state),
        .references = clt_state_references(object->state),
        .thread = object->thread,
        .bytes = object->bytes,
        .origin = object->kind == CLT_SUB_BUFFER ? object->origin : 0,
        .parent = has_parent ? clt_record_handle(clt_record_at(object->parent)) : NULL,
        .label = clt_ledger_text(clt_details_label(object)),
        .created = object->created,
        .retained = phase == CLT_PHASE_HELD ? object->last_site : 0,
        .released = phase == CLT_PHASE_HELD ? 0 : object->last_site,
        .ignored = object->flags & CLT_RECORD_IGNORED,
    };
    clt_details_get_name(object, info->name);
    clt_order_loads();
    uint64_t now = clt_load_ordered(clt_id_record(id)->state);
    return clt_id_matches(id, now) && clt_state_phase(now) >= CLT_PHASE_HELD &&
           (!has_parent || clt_state_phase(now) != CLT_PHASE_DEAD);
}

clt_state clt_lookup(const void *handle, clt_object_info *info)
{
    struct clt_record object;
    clt_object_id id;
    clt_object_info whole;
    do {
        if (!handle || !clt_backend->read((uintptr_t)handle, &object, &id))
            return CLT_STATE_UNKNOWN;
    } while (!describe(id, &object, &whole));
    if (info) {
        whole.size = info->size;
        memcpy(info, &whole, info->size < sizeof whole ? info->size : sizeof whole);
    }
    return whole.state;
}

struct walk {
    clt_kinds kinds;
    bool leaks_only;
    clt_mark since;
    clt_object_id parent; /* or 0 for any */
    clt_visitor visit;
    void *user;
    size_t visited;
};

static bool is_wanted(const struct walk *walk, const struct clt_record *object)
{
    if (!clt_state_is_live(object->state) || !(walk->kinds & CLT_KIND_BIT(object->kind)) ||
        (walk->parent && clt_id_ref(walk->parent) != object->parent))
        return false;
    return !walk->leaks_only || clt_record_is_leak(object, walk->since);
}

static bool visit_record(clt_ref ref, void *user)
{
    struct walk *walk = user;
    const struct clt_record *record = clt_record_at(ref);
    struct clt_record object;
    /* A read also fails when the object goes from held to kept alive, or back. */
    while (!clt_record_read(record, &object))
        if (!clt_state_is_live(clt_load(record->state)))
            return true;
    clt_object_info info;
    if (!is_wanted(walk, &object) ||
        (walk->visit && !describe(clt_id_make(ref, object.state), &object, &info)))
        return true;
    walk->visited++;
    return !walk->visit || walk->visit(&info, walk->user);
}

static size_t each(struct walk walk, clt_visitor visit, void *user)
{
    walk.visit = visit;
    walk.user = user;
    clt_backend->each(walk.parent, visit_record, &walk);
    return walk.visited;
}

size_t clt_each_object(clt_kinds kinds, clt_visitor visit, void *user)
{
    return each((struct walk){.kinds = kinds}, visit, user);
}

size_t clt_each_child(const void *handle, clt_visitor visit, void *user)
{
    struct walk walk = {.kinds = CLT_ALL_KINDS};
    struct clt_record parent;
    bool found = handle && clt_backend->read((uintptr_t)handle, &parent, &walk.parent);
    return found && clt_state_is_live(parent.state) ? each(walk, visit, user) : 0;
}

clt_mark clt_mark_now(void)
{
    return clt_add(clt_load_acquire(clt_summary)->epoch, 1);
}

size_t clt_each_held_since(clt_mark mark, clt_visitor visit, void *user)
{
    return each((struct walk){.kinds = CLT_ALL_KINDS, .leaks_only = true, .since = mark}, visit,
                user);
}

size_t clt_check_leaks(clt_mark since)
{
    size_t held = clt_each_held_since(since, NULL, NULL);
    long leaks = held ? clt_backend->print_leaks(since) : 0;
    return leaks < 0 ? held : (size_t)leaks;
}
