/*
 * Drives random calls against the reference model. Run it under cltrack, on the test driver:
 *
 *     model CALLS THREADS SEED
 *
 * Each thread has a model of its own objects, and a share of a few that all use. In the middle of a
 * round each model moves to a new thread, and at its end all is released. The last round ends in
 * the middle, and the figures that the report must then have are printed.
 */
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "tests/driver/control.h"
#include "tests/stress/model/steps.h"

#define THREADS_MAX 256
#define CALLS_IN_A_HALF 1000
#define SECONDS_TO_CALL_A_HANG 50

static struct model *models;
static size_t thread_count;

static void share(size_t index, void *handle, struct object made)
{
    clt_object_info info = {.size = sizeof info};
    clt_lookup(handle, &info);
    shared_objects[index] = (struct shared){handle, info.generation, (int)thread_count, 0};
    made.handle = handle;
    made.shared = &shared_objects[index];
    for (struct model *model = models; model < models + thread_count; model++) {
        made.parent = NULL;
        for (struct object *other = model->slots; index > 0 && !made.parent; other++)
            if (other->shared == &shared_objects[0])
                made.parent = other;
        model_create(model, made);
    }
}

/* Each model gets one reference to each, so the last release may be any thread's. */
static void create_shared_objects(void)
{
    const char *source = KERNEL_SOURCE;
    cl_context context = clCreateContext(NULL, 1, &conditions.device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, conditions.device, 0, NULL);
    cl_mem buffer = clCreateBuffer(context, 0, SMALLEST_BUFFER, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    for (size_t i = 1; i < thread_count; i++) {
        clRetainContext(context);
        clRetainCommandQueue(queue);
        clRetainMemObject(buffer);
        clRetainProgram(program);
    }
    share(0, context, (struct object){.kind = CLT_CONTEXT});
    share(1, queue, (struct object){.kind = CLT_QUEUE});
    share(2, buffer, (struct object){.kind = CLT_BUFFER, .bytes = SMALLEST_BUFFER});
    share(3, program, (struct object){.kind = CLT_PROGRAM});
}

static void *run_first_half(void *model)
{
    current_model = model;
    /* The registry's memory of the dead belongs to the thread that saw them die. */
    model_forget_dead(current_model);
    unsigned long end = current_model->calls + 1 + random_below(model, 2 * CALLS_IN_A_HALF);
    while (current_model->calls < end)
        take_step(current_model);
    return NULL;
}

static void *run_second_half(void *model)
{
    run_first_half(model);
    release_everything(model);
    return NULL;
}

/* Returns the calls made so far. */
static unsigned long run_threads(void *(*half)(void *))
{
    alarm(SECONDS_TO_CALL_A_HANG);
    pthread_t threads[THREADS_MAX];
    for (size_t i = 0; i < thread_count; i++)
        if (pthread_create(&threads[i], NULL, half, &models[i]) != 0)
            mismatch("cannot start thread %zu", i);
    unsigned long calls = 0;
    for (size_t i = 0; i < thread_count; i++) {
        pthread_join(threads[i], NULL);
        calls += models[i].calls;
    }
    compare_everything(models, thread_count);
    return calls;
}

static unsigned long run_rounds(unsigned long wanted)
{
    for (unsigned long round = 0;; round++) {
        observe_lifetimes(false);
        create_shared_objects();
        observe_lifetimes(round % 3 != 2);
        unsigned long calls = run_threads(run_first_half);
        if (calls >= wanted)
            return calls;
        run_threads(run_second_half);
        compare_shared_destructions();
    }
}

static void print_figures(unsigned long calls)
{
    unsigned long held = 0;
    bool shared_is_held[SHARED_OBJECTS] = {0};
    for (size_t i = 0; i < thread_count * SLOTS; i++) {
        const struct object *object = &models[i / SLOTS].slots[i % SLOTS];
        if (object->references == 0 ||
            (object->shared && shared_is_held[object->shared - shared_objects]))
            continue;
        if (object->shared)
            shared_is_held[object->shared - shared_objects] = true;
        held += object->kind == CLT_MAPPING ? object->references : 1;
    }
    printf("calls=%lu leak=%lu", calls, held);
    for (clt_finding_id id = CLT_FINDING_DOUBLE_RELEASE; id < CLT_FINDING_COUNT; id++) {
        unsigned long total = 0;
        for (size_t i = 0; i < thread_count; i++)
            total += models[i].findings[id];
        if (total)
            printf(" %s=%lu", clt_finding_name(id), total);
    }
    printf("\n");
}

int main(int argc, char **argv)
{
    thread_count = argc == 4 ? strtoul(argv[2], NULL, 10) : 0;
    if (thread_count < 1 || thread_count > THREADS_MAX) {
        fprintf(stderr, "usage: model CALLS THREADS SEED, with 1 to %d threads\n", THREADS_MAX);
        return 2;
    }
    unsigned long seed = strtoul(argv[3], NULL, 10);
    models = calloc(thread_count, sizeof *models);
    for (size_t i = 0; i < thread_count; i++)
        memcpy(models[i].random, (unsigned short[]){seed, i, seed >> 16}, sizeof models[i].random);

    const char *reuse = getenv("TEST_DRIVER_REUSE");
    conditions.may_fail_calls = thread_count == 1;
    conditions.may_use_dead = thread_count == 1 || (reuse && strcmp(reuse, "never") == 0);
    const char *options = getenv("CLTRACK_RUN_OPTIONS");
    conditions.refuses = options && strstr(options, "on-misuse=refuse");
    expect_status(true, clGetPlatformIDs(1, &conditions.platform, NULL));
    expect_status(
        true, clGetDeviceIDs(conditions.platform, CL_DEVICE_TYPE_GPU, 1, &conditions.device, NULL));

    observe_findings();
    print_figures(run_rounds(strtoul(argv[1], NULL, 10)));
    return 0;
}
