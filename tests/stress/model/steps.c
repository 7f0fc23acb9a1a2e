/* Chooses the next step and its objects, and makes the retains and releases. */
#include "tests/stress/model/steps.h"

#include "tests/driver/control.h"

struct conditions conditions;

typedef cl_int (*counter)(void *handle);

static const struct counting {
    clt_kinds kinds;
    counter retain;
    counter release;
} countings[] = {
    {KIND(SUB_DEVICE), (counter)clRetainDevice, (counter)clReleaseDevice},
    {KIND(CONTEXT), (counter)clRetainContext, (counter)clReleaseContext},
    {KIND(QUEUE), (counter)clRetainCommandQueue, (counter)clReleaseCommandQueue},
    {MEMORY, (counter)clRetainMemObject, (counter)clReleaseMemObject},
    {KIND(SAMPLER), (counter)clRetainSampler, (counter)clReleaseSampler},
    {KIND(PROGRAM), (counter)clRetainProgram, (counter)clReleaseProgram},
    {KIND(KERNEL), (counter)clRetainKernel, (counter)clReleaseKernel},
    {KIND(EVENT), (counter)clRetainEvent, (counter)clReleaseEvent},
};

static const struct counting *counting_of(clt_kind kind)
{
    const struct counting *counting = countings;
    while (!(counting->kinds & CLT_KIND_BIT(kind)))
        counting++;
    return counting;
}

/* Once a model has released a shared object, it cannot know the state of it. */
static bool is_known(const struct object *object)
{
    return object->handle && (!object->shared || object->references > 0) &&
           (is_live(object) || conditions.may_use_dead);
}

static struct object *pick(struct model *model, clt_kinds kinds, bool held)
{
    /* Half of the picks stay with the same few objects, as the tracker's short cuts expect. */
    unsigned start = random_below(model, 2) ? model->calls / 64 : random_below(model, SLOTS);
    for (unsigned i = 0; i < SLOTS; i++) {
        struct object *object = &model->slots[(start + i) % SLOTS];
        if (is_known(object) && (kinds & CLT_KIND_BIT(object->kind)) &&
            (object->references > 0) == held)
            return object;
    }
    return NULL;
}

struct object *pick_held(struct model *model, clt_kinds kinds)
{
    return pick(model, kinds, true);
}

struct object *pick_any(struct model *model, clt_kinds kinds)
{
    unsigned dice = random_below(model, 100);
    return pick(model, dice < 2 ? HANDLES : kinds, dice < 1 || dice >= 10);
}

struct object *pick_beside(struct model *model, clt_kinds kinds, const struct object *other)
{
    if (!other || !context_of(other) || random_below(model, 10) == 0)
        return other ? pick_held(model, kinds) : NULL;
    for (int tries = 0; tries < 4; tries++) {
        struct object *object = pick_held(model, kinds);
        if (!object || context_of(object) == context_of(other))
            return object;
    }
    return NULL;
}

void expect_status(bool legal, cl_int status)
{
    if (legal != (status == CL_SUCCESS))
        mismatch("the status of a call that is %s is %d", legal ? "legal" : "illegal", status);
}

/* A retain or release mostly goes to the function for the object's own kind. */
static const struct counting *pick_counting(struct model *model, const struct object *object)
{
    if (random_below(model, 100) == 0)
        return &countings[random_below(model, sizeof countings / sizeof *countings)];
    return counting_of(object->kind);
}

static void retain_something(struct model *model)
{
    struct object *object = pick_any(model, HANDLES);
    if (!object)
        return;
    const struct counting *counting = pick_counting(model, object);
    bool legal = model_check_use(model, object, counting->kinds);
    if (legal)
        model_retain(model, object);
    expect_status(legal, CALL(model, counting->retain, object->handle));
}

static void free_svm(struct model *model, struct object *allocation, void *context, bool is_passed)
{
    void *pointer = allocation->handle;
    if (is_passed && model_check_release(model, allocation, KIND(SVM)))
        model_release(model, allocation);
    CALL(model, clSVMFree, context, pointer);
}

static void unmap(struct model *model, struct object *mapping, void *queue, bool is_passed)
{
    void *pointer = mapping->handle;
    cl_mem buffer = mapping->parent->handle;
    if (is_passed)
        model_release(model, mapping);
    expect_status(is_passed,
                  CALL(model, clEnqueueUnmapMemObject, queue, buffer, pointer, 0, NULL, NULL));
}

static bool is_mapped(const struct model *model, const struct object *object)
{
    for (const struct object *other = model->slots; other < model->slots + SLOTS; other++)
        if (other->kind == CLT_MAPPING && other->parent == object)
            return true;
    return false;
}

static void release_handle(struct model *model, struct object *object, bool carelessly)
{
    /* A driver destroys a mapped buffer, where the registry keeps it for the mapping's report. */
    if (object->references == 1 && is_mapped(model, object))
        return;
    void *handle = object->handle;
    const struct counting *counting =
        carelessly ? pick_counting(model, object) : counting_of(object->kind);
    bool legal = model_check_release(model, object, counting->kinds) &&
                 passes(model_check_letting_go(model, object));
    bool fails = legal && carelessly && conditions.may_fail_calls && random_below(model, 50) == 0;
    if (fails) {
        test_driver()->fail(NULL, 1, CL_OUT_OF_HOST_MEMORY);
        model_release_in_vain(model, object);
    } else if (legal) {
        model_release(model, object);
    }
    expect_status(legal && !fails, CALL(model, counting->release, handle));
}

static void release_something(struct model *model)
{
    struct object *object = pick_any(model, CLT_ALL_KINDS & ~KIND(COMMAND_BUFFER));
    if (!object)
        return;
    if (CLT_KIND_BIT(object->kind) & HANDLES) {
        release_handle(model, object, true);
        return;
    }
    struct object *owner =
        pick_beside(model, object->kind == CLT_SVM ? KIND(CONTEXT) : KIND(QUEUE), object);
    if (!owner)
        return;
    bool is_svm = object->kind == CLT_SVM;
    bool is_passed = passes(model_check_context(model, is_svm ? object : object->parent, owner));
    (is_svm ? free_svm : unmap)(model, object, owner->handle, is_passed);
}

void take_step(struct model *model)
{
    unsigned dice = random_below(model, 100);
    if (dice < 40 && model_vacancy(model))
        create_something(model);
    else if (dice < 70)
        release_something(model);
    else if (dice < 75)
        retain_something(model);
    else
        use_something(model);
    compare_events(model);

    const struct object *sample = &model->slots[random_below(model, SLOTS)];
    if (is_known(sample))
        compare_object(sample);
}

void release_everything(struct model *model)
{
    for (struct object *object = model->slots; object < model->slots + SLOTS; object++) {
        if (is_live(object) && object->is_incomplete && (object->pins > 0 || object->is_awaited))
            complete_user_event(model, object);
        compare_events(model);
    }
    /* Unmapping and freeing need a queue and a context, which the model may no longer hold. */
    cl_context context =
        CALL(model, clCreateContext, NULL, 1, &conditions.device, NULL, NULL, NULL);
    cl_command_queue queue = CALL(model, clCreateCommandQueue, context, conditions.device, 0, NULL);
    model->observed.count = 0;
    for (struct object *object; (object = pick_held(model, CLT_ALL_KINDS));) {
        if (CLT_KIND_BIT(object->kind) & HANDLES) {
            release_handle(model, object, false);
        } else {
            /* These are of another context, which is no finding while tracking is disabled. */
            clt_disable_begin();
            if (object->kind == CLT_SVM)
                free_svm(model, object, context, true);
            else
                unmap(model, object, queue, true);
            clt_disable_end();
        }
        compare_events(model);
    }
    CALL(model, clReleaseCommandQueue, queue);
    CALL(model, clReleaseContext, context);
    model->observed.count = 0;
}
