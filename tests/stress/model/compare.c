/* Records the tracker's events, and holds them and its registry against the model. */
#include "tests/stress/model/compare.h"

#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "tests/driver/control.h"

struct shared shared_objects[SHARED_OBJECTS];
_Thread_local struct model *current_model;

static const char *const type_names[] = {"created", "retained", "released", "destroyed", "finding"};
static const enum event_type lifetime_types[] = {EVENT_CREATED, EVENT_RETAINED, EVENT_RELEASED,
                                                 EVENT_DESTROYED};
static clt_observer *lifetime_observers[EVENT_FINDING];

void mismatch(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    dprintf(STDOUT_FILENO, "MISMATCH: ");
    vdprintf(STDOUT_FILENO, format, arguments);
    va_end(arguments);
    if (current_model)
        dprintf(STDOUT_FILENO, ", at call %lu of its thread, %s", current_model->calls,
                current_model->last_call);
    dprintf(STDOUT_FILENO, "\n");
    _exit(1);
}

static void record(struct event event)
{
    if (!current_model || current_model->observed.count == EVENTS_MAX)
        mismatch("an event (%s) that no call explains", type_names[event.type]);
    current_model->observed.items[current_model->observed.count++] = event;
}

/* A shared object may be destroyed on any thread, once no model has a claim to it. */
static void on_lifetime(const clt_object_event *event, void *user)
{
    enum event_type type = *(const enum event_type *)user;
    for (struct shared *shared = shared_objects; shared < shared_objects + SHARED_OBJECTS;
         shared++) {
        if (shared->generation != event->generation)
            continue;
        if (type == EVENT_DESTROYED && (shared->claims != 0 || shared->destructions++ != 0))
            mismatch("a shared %s is destroyed early or twice", clt_kind_name(event->kind));
        return;
    }
    record((struct event){type, event->handle, event->kind, event->references, -1});
}

static void on_finding(const clt_finding_event *event, void *user)
{
    (void)user;
    /* These follow from no lifetime, and the status of each call is compared anyway. */
    if (event->id == CLT_FINDING_FAILED_CALL || event->id == CLT_FINDING_REPEATED_BUILD)
        return;
    /* What a stale argument was may be long forgotten. */
    if (event->id == CLT_FINDING_STALE_ARGUMENT)
        record((struct event){EVENT_FINDING, NULL, 0, event->id, event->argument});
    else if (event->id != CLT_FINDING_LEAK)
        record(
            (struct event){EVENT_FINDING, event->handle, event->kind, event->id, event->argument});
}

void observe_findings(void)
{
    clt_on_finding(on_finding, NULL, NULL);
}

void observe_lifetimes(bool on)
{
    __typeof__(clt_on_created) *adders[] = {clt_on_created, clt_on_retained, clt_on_released,
                                            clt_on_destroyed};
    for (int type = 0; type < EVENT_FINDING; type++) {
        clt_observer_remove(lifetime_observers[type]);
        lifetime_observers[type] =
            on ? adders[type](on_lifetime, (void *)&lifetime_types[type], NULL) : NULL;
    }
}

static void print_events(const char *title, const struct events *events)
{
    for (const struct event *event = events->items; event < events->items + events->count; event++)
        dprintf(STDOUT_FILENO, "%s: %s %s %p, %s %u, argument %d\n", title, type_names[event->type],
                clt_kind_name(event->kind), event->handle,
                event->type == EVENT_FINDING ? clt_finding_name(event->detail) : "references",
                event->detail, event->argument);
}

static bool are_equal(const struct event *one, const struct event *other)
{
    return one->type == other->type && one->handle == other->handle && one->kind == other->kind &&
           one->detail == other->detail && one->argument == other->argument;
}

void compare_events(struct model *model)
{
    size_t matched = 0;
    bool same = true;
    for (size_t i = 0; same && i < model->expected.count; i++) {
        const struct event *expected = &model->expected.items[i];
        if (expected->type == EVENT_FINDING || lifetime_observers[expected->type])
            same = matched < model->observed.count &&
                   are_equal(expected, &model->observed.items[matched++]);
    }
    if (!same || matched != model->observed.count) {
        print_events("expected", &model->expected);
        print_events("observed", &model->observed);
        mismatch("the events differ");
    }
    model->expected.count = model->observed.count = 0;
}

static void compare_number(const struct object *object, const char *what, uint64_t tracked,
                           uint64_t modelled)
{
    if (tracked != modelled)
        mismatch("%s of %s %p: %llu in the registry, %llu in the model", what,
                 clt_kind_name(object->kind), object->handle, (unsigned long long)tracked,
                 (unsigned long long)modelled);
}

void compare_object(const struct object *object)
{
    if (!object->handle || object->shared || object->kind == CLT_MAPPING)
        return;
    clt_object_info info = {.size = sizeof info};
    compare_number(object, "state", clt_lookup(object->handle, &info), state_of(object));
    compare_number(object, "kind", info.kind, object->kind);
    compare_number(object, "references", info.references, object->references);
    compare_number(object, "bytes", info.bytes, object->bytes);
    compare_number(object, "children", clt_each_child(object->handle, NULL, NULL),
                   object->children);
    if (object->parent && is_live(object))
        compare_number(object, "parent", (uintptr_t)info.parent, (uintptr_t)object->parent->handle);
    const char *creator = clt_site_function(info.created);
    if (!creator || strcmp(creator, object->creator) != 0)
        mismatch("%p was made by %s, not by %s", object->handle, object->creator,
                 creator ? creator : "nothing");
}

struct total {
    uint64_t count;
    uint64_t bytes;
    uint64_t in_driver;
};

static void add_object(struct total *totals, const struct object *object)
{
    totals[object->kind].count++;
    totals[object->kind].bytes += object->bytes;
    /* The driver counts each map of a pointer, and the registry each pointer. */
    totals[object->kind].in_driver += object->kind == CLT_MAPPING ? object->references : 1;
}

static bool count_kind(const clt_object_info *info, void *counts)
{
    ((uint64_t *)counts)[info->kind]++;
    return true;
}

void compare_everything(struct model *models, size_t count)
{
    struct total totals[CLT_KIND_COUNT] = {0};
    bool counted[SHARED_OBJECTS] = {0};
    for (size_t i = 0; i < count * SLOTS; i++) {
        const struct object *object = &models[i / SLOTS].slots[i % SLOTS];
        if (!is_live(object) || (object->shared && counted[object->shared - shared_objects]))
            continue;
        if (object->shared)
            counted[object->shared - shared_objects] = true;
        compare_object(object);
        add_object(totals, object);
    }
    uint64_t walked[CLT_KIND_COUNT] = {0};
    clt_each_object(CLT_ALL_KINDS, count_kind, walked);
    for (clt_kind kind = CLT_SUB_DEVICE; kind < CLT_KIND_COUNT; kind++) {
        const struct object all = {.kind = kind};
        const struct total *total = &totals[kind];
        compare_number(&all, "live count", clt_usage_of(kind).live_count, total->count);
        compare_number(&all, "live bytes", clt_usage_of(kind).live_bytes, total->bytes);
        compare_number(&all, "walk", walked[kind], total->count);
        compare_number(&all, "the driver's count", test_driver()->live(kind), total->in_driver);
    }
}

void compare_shared_destructions(void)
{
    for (size_t i = 0; lifetime_observers[EVENT_DESTROYED] && i < SHARED_OBJECTS; i++)
        if (shared_objects[i].destructions != 1)
            mismatch("shared object %zu was never destroyed", i);
}
