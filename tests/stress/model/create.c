/* The steps that create an object, from a parent that may be a wrong one. */
#include <string.h>

#include "tests/stress/model/steps.h"

/* Each makes its call, and fills in the handle and the bytes. */
typedef cl_int (*maker)(struct model *model, void *parent, struct object *made);

static cl_int make_queue(struct model *model, void *context, struct object *made)
{
    cl_int status;
    made->handle = CALL(model, clCreateCommandQueue, context, conditions.device, 0, &status);
    return status;
}

static cl_int make_buffer(struct model *model, void *context, struct object *made)
{
    cl_int status;
    made->bytes = SMALLEST_BUFFER + random_below(model, 4096);
    made->handle = CALL(model, clCreateBuffer, context, 0, made->bytes, NULL, &status);
    return status;
}

static cl_int make_sub_buffer(struct model *model, void *buffer, struct object *made)
{
    cl_int status;
    made->bytes = 1 + random_below(model, 128);
    cl_buffer_region region = {128, made->bytes};
    made->handle =
        CALL(model, clCreateSubBuffer, buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    return status;
}

static cl_int make_image(struct model *model, void *context, struct object *made)
{
    cl_int status;
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    made->bytes = 8 * 8 * 4;
    made->handle = CALL(model, clCreateImage2D, context, 0, &format, 8, 8, 0, NULL, &status);
    return status;
}

static cl_int make_pipe(struct model *model, void *context, struct object *made)
{
    cl_int status;
    made->bytes = 4 * 16;
    made->handle = CALL(model, clCreatePipe, context, 0, 4, 16, NULL, &status);
    return status;
}

static cl_int make_sampler(struct model *model, void *context, struct object *made)
{
    cl_int status;
    made->handle = CALL(model, clCreateSamplerWithProperties, context, NULL, &status);
    return status;
}

static cl_int make_program(struct model *model, void *context, struct object *made)
{
    cl_int status;
    const char *source = KERNEL_SOURCE;
    made->handle = CALL(model, clCreateProgramWithSource, context, 1, &source, NULL, &status);
    if (made->handle)
        expect_status(true, clBuildProgram(made->handle, 0, NULL, NULL, NULL, NULL));
    return status;
}

static cl_int make_kernel(struct model *model, void *program, struct object *made)
{
    cl_int status;
    made->handle = CALL(model, clCreateKernel, program, "mix", &status);
    for (cl_uint index = 0; made->handle && index < KERNEL_ARGUMENTS; index++)
        expect_status(true, clSetKernelArg(made->handle, index, sizeof(cl_mem), NULL));
    return status;
}

static cl_int make_marker(struct model *model, void *queue, struct object *made)
{
    return CALL(model, clEnqueueMarkerWithWaitList, queue, 0, NULL, (cl_event *)&made->handle);
}

static cl_int make_user_event(struct model *model, void *context, struct object *made)
{
    cl_int status;
    made->is_incomplete = true;
    made->handle = CALL(model, clCreateUserEvent, context, &status);
    return status;
}

static cl_int make_svm(struct model *model, void *context, struct object *made)
{
    made->bytes = 1 + random_below(model, 512);
    made->handle = CALL(model, clSVMAlloc, context, CL_MEM_READ_WRITE, made->bytes, 0);
    return made->handle ? CL_SUCCESS : CL_INVALID_VALUE;
}

static const struct recipe {
    clt_kind kind;
    clt_kind parent;
    maker make;
} recipes[] = {
    {CLT_QUEUE, CLT_CONTEXT, make_queue},      {CLT_BUFFER, CLT_CONTEXT, make_buffer},
    {CLT_BUFFER, CLT_CONTEXT, make_buffer},    {CLT_SUB_BUFFER, CLT_BUFFER, make_sub_buffer},
    {CLT_IMAGE, CLT_CONTEXT, make_image},      {CLT_PIPE, CLT_CONTEXT, make_pipe},
    {CLT_SAMPLER, CLT_CONTEXT, make_sampler},  {CLT_PROGRAM, CLT_CONTEXT, make_program},
    {CLT_KERNEL, CLT_PROGRAM, make_kernel},    {CLT_EVENT, CLT_QUEUE, make_marker},
    {CLT_EVENT, CLT_CONTEXT, make_user_event}, {CLT_SVM, CLT_CONTEXT, make_svm},
};

static void follow_recipe(struct model *model, const struct recipe *recipe)
{
    struct object *parent = pick_any(model, CLT_KIND_BIT(recipe->parent));
    if (!parent)
        return;
    /* A sub-buffer is a buffer to the tracker, and only the driver rejects it as a parent. */
    clt_kinds accepted = recipe->parent == CLT_BUFFER ? BUFFERS : CLT_KIND_BIT(recipe->parent);
    bool legal = model_check_use(model, parent, accepted) && parent->kind == recipe->parent;
    struct object made = {.kind = recipe->kind, .parent = parent};
    expect_status(legal, recipe->make(model, parent->handle, &made));
    made.creator = model->last_call;
    if (legal)
        model_create(model, made);
}

static void create_sub_device(struct model *model)
{
    cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
    cl_device_id part;
    expect_status(true, CALL(model, clCreateSubDevices, conditions.device, how, 1, &part, NULL));
    model_create(model, (struct object){
                            .handle = part, .kind = CLT_SUB_DEVICE, .creator = model->last_call});
}

static void create_context(struct model *model)
{
    struct object *part = random_below(model, 2) ? pick_held(model, KIND(SUB_DEVICE)) : NULL;
    cl_device_id devices[] = {conditions.device, part ? part->handle : NULL};
    cl_context context =
        CALL(model, clCreateContext, NULL, part ? 2 : 1, devices, NULL, NULL, NULL);
    model_create(model, (struct object){.handle = context,
                                        .kind = CLT_CONTEXT,
                                        .creator = model->last_call,
                                        .holds = part});
}

static void clone_kernel(struct model *model)
{
    struct object *source = pick_held(model, KIND(KERNEL));
    if (!source)
        return;
    struct object made = {.kind = CLT_KERNEL, .parent = source->parent, .creator = "clCloneKernel"};
    made.handle = CALL(model, clCloneKernel, source->handle, NULL);
    memcpy(made.arguments, source->arguments, sizeof made.arguments);
    model_create(model, made);
}

static void map_buffer(struct model *model)
{
    struct object *buffer = pick_held(model, BUFFERS);
    struct object *queue = pick_beside(model, KIND(QUEUE), buffer);
    if (!queue || buffer->shared)
        return;
    bool is_mapped = passes(model_check_context(model, buffer, queue));
    void *pointer = CALL(model, clEnqueueMapBuffer, queue->handle, buffer->handle, CL_TRUE,
                         CL_MAP_READ, 0, 1, 0, NULL, NULL, NULL);
    expect_status(is_mapped, pointer ? CL_SUCCESS : CL_INVALID_CONTEXT);
    if (!is_mapped)
        return;
    for (struct object *other = model->slots; other < model->slots + SLOTS; other++) {
        if (other->kind == CLT_MAPPING && other->parent == buffer) {
            model_retain(model, other);
            return;
        }
    }
    model_create(model, (struct object){
                            .handle = pointer, .kind = CLT_MAPPING, .bytes = 1, .parent = buffer});
}

void create_something(struct model *model)
{
    static void (*const others[])(struct model *) = {create_sub_device, create_context,
                                                     clone_kernel, map_buffer};
    const unsigned recipe_count = sizeof recipes / sizeof *recipes;
    unsigned choice = random_below(model, recipe_count + sizeof others / sizeof *others);
    if (choice < recipe_count)
        follow_recipe(model, &recipes[choice]);
    else
        others[choice - recipe_count](model);
}
