/* The rules of the reference model. */
#include "tests/stress/model/reference.h"

#include <stdlib.h>

clt_state state_of(const struct object *object)
{
    if (!object->handle)
        return CLT_STATE_UNKNOWN;
    if (object->references > 0)
        return CLT_STATE_HELD;
    return object->children + object->pins > 0 ? CLT_STATE_KEPT_ALIVE : CLT_STATE_DEAD;
}

bool is_live(const struct object *object)
{
    return state_of(object) == CLT_STATE_HELD || state_of(object) == CLT_STATE_KEPT_ALIVE;
}

const struct object *context_of(const struct object *object)
{
    if (!is_live(object))
        return NULL;
    while (object && object->kind != CLT_CONTEXT)
        object = object->parent;
    return object;
}

unsigned random_below(struct model *model, unsigned limit)
{
    return (unsigned)(erand48(model->random) * limit);
}

static void expect(struct model *model, struct event event)
{
    if (model->expected.count == EVENTS_MAX)
        abort();
    model->expected.items[model->expected.count++] = event;
}

static void expect_lifetime(struct model *model, enum event_type type, const struct object *object)
{
    if (!object->shared)
        expect(model, (struct event){type, object->handle, object->kind, object->references, -1});
}

static void expect_finding(struct model *model, clt_finding_id id, const struct object *object,
                           int argument)
{
    model->findings[id]++;
    expect(model, (struct event){EVENT_FINDING, object->handle, object->kind, id, argument});
}

struct object *model_vacancy(struct model *model)
{
    unsigned start = random_below(model, SLOTS);
    for (unsigned i = 0; i < SLOTS; i++)
        if (!is_live(&model->slots[(start + i) % SLOTS]))
            return &model->slots[(start + i) % SLOTS];
    return NULL;
}

struct object *model_create(struct model *model, struct object made)
{
    /* A dead handle whose address is reused now names the new object. */
    for (struct object *old = model->slots; old < model->slots + SLOTS; old++)
        if (old->handle == made.handle && !is_live(old))
            *old = (struct object){0};

    struct object *object = model_vacancy(model);
    *object = made;
    object->serial = ++model->serial;
    object->references = 1;
    if (object->parent)
        object->parent->children++;
    if (object->holds)
        object->holds->pins++;
    expect_lifetime(model, EVENT_CREATED, object);
    return object;
}

static void collect(struct model *model, struct object *object)
{
    if (is_live(object))
        return;
    expect_lifetime(model, EVENT_DESTROYED, object);
    if (object->holds)
        model_unpin(model, object->holds);
    if (object->parent) {
        object->parent->children--;
        collect(model, object->parent);
    }
    if (object->shared)
        object->shared->claims--;
    if (object->shared || object->kind == CLT_MAPPING)
        *object = (struct object){0};
}

void model_retain(struct model *model, struct object *object)
{
    object->references++;
    expect_lifetime(model, EVENT_RETAINED, object);
}

void model_release(struct model *model, struct object *object)
{
    object->was_let_go |= --object->references == 0;
    expect_lifetime(model, EVENT_RELEASED, object);
    collect(model, object);
}

void model_release_in_vain(struct model *model, struct object *object)
{
    object->was_let_go |= --object->references == 0;
    expect_lifetime(model, EVENT_RELEASED, object);
    model_retain(model, object);
}

void model_unpin(struct model *model, struct object *object)
{
    object->pins--;
    collect(model, object);
}

void model_forget_dead(struct model *model)
{
    for (struct object *object = model->slots; object < model->slots + SLOTS; object++)
        if (!is_live(object))
            *object = (struct object){0};
}

bool model_check_use(struct model *model, const struct object *object, clt_kinds kinds)
{
    bool fits = kinds & CLT_KIND_BIT(object->kind);
    if (!is_live(object))
        expect_finding(model, CLT_FINDING_USE_AFTER_RELEASE, object, -1);
    else if (!fits)
        expect_finding(model, CLT_FINDING_WRONG_KIND, object, -1);
    else if (object->references == 0)
        expect_finding(model, CLT_FINDING_KEPT_ALIVE_USE, object, -1);
    return fits && is_live(object);
}

bool model_check_release(struct model *model, const struct object *object, clt_kinds kinds)
{
    bool fits = kinds & CLT_KIND_BIT(object->kind);
    if (is_live(object) && !fits)
        expect_finding(model, CLT_FINDING_WRONG_KIND, object, -1);
    else if (object->references == 0)
        expect_finding(model, CLT_FINDING_DOUBLE_RELEASE, object, -1);
    return fits && object->references > 0;
}

bool model_check_context(struct model *model, const struct object *object,
                         const struct object *first)
{
    bool legal = !context_of(object) || context_of(object) == context_of(first);
    if (!legal)
        expect_finding(model, CLT_FINDING_CONTEXT_MISMATCH, object, -1);
    return legal;
}

void model_expect_bad_pointer(struct model *model, const struct object *object)
{
    expect_finding(model, CLT_FINDING_BAD_POINTER, object, -1);
}

bool model_check_letting_go(struct model *model, const struct object *object)
{
    if (!object->is_incomplete || !object->is_awaited || object->was_let_go ||
        object->references > 1)
        return true;
    expect_finding(model, CLT_FINDING_ABANDONED_EVENT, object, -1);
    /* A callback that is pending could still set it. */
    return object->pins > 0;
}

bool model_check_arguments(struct model *model, const struct object *kernel)
{
    bool legal = true;
    for (int index = 0; index <= DECLARED_POINTER; index++) {
        struct link link = kernel->arguments[index];
        if (!link.object)
            continue;
        if (link.object->serial != link.serial || !is_live(link.object)) {
            expect_finding(model, CLT_FINDING_STALE_ARGUMENT, &(struct object){0},
                           index == DECLARED_POINTER ? -1 : index);
            legal = false;
        } else if (link.object->references == 0) {
            expect_finding(model, CLT_FINDING_KEPT_ALIVE_USE, link.object, index);
        }
    }
    return legal;
}
