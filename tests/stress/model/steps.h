/* Random OpenCL calls, legal and illegal, each made on the driver and on the model. */
#ifndef TESTS_STRESS_MODEL_STEPS_H
#define TESTS_STRESS_MODEL_STEPS_H

#include "tests/stress/model/compare.h"

#define KERNEL_SOURCE "kernel void mix(global int *first, global int *second) {}"
#define SMALLEST_BUFFER 256

struct conditions {
    cl_platform_id platform;
    cl_device_id device;
    /* Only on one thread, since the driver fails the next call of any. */
    bool may_fail_calls;
    /* Not where another thread may already have the address anew. */
    bool may_use_dead;
    bool refuses; /* the tracker keeps errors from the driver */
};

extern struct conditions conditions;

/* Makes one or a few calls, and compares their outcome. */
void take_step(struct model *model);
void release_everything(struct model *model);

/* The rest is shared by the files of steps. */

#define KIND(name) CLT_KIND_BIT(CLT_##name)
#define BUFFERS (KIND(BUFFER) | KIND(SUB_BUFFER))
#define MEMORY (BUFFERS | KIND(IMAGE) | KIND(PIPE))
#define HANDLES (CLT_ALL_KINDS & ~(KIND(SVM) | KIND(MAPPING) | KIND(COMMAND_BUFFER)))

/* Counts a call, and makes it. */
#define CALL(model, function, ...)                                                                 \
    ((model)->calls++, (model)->last_call = #function, function(__VA_ARGS__))

/* A held object of one of `kinds`, or NULL. */
struct object *pick_held(struct model *model, clt_kinds kinds);
/* Mostly the same; now and then one that is released, or else a handle of another kind. */
struct object *pick_any(struct model *model, clt_kinds kinds);
/* A held object that is mostly in the context of `other`. NULL also if `other` is. */
struct object *pick_beside(struct model *model, clt_kinds kinds, const struct object *other);
void expect_status(bool legal, cl_int status);

/* Whether a call reaches the driver. */
static inline bool passes(bool legal)
{
    return legal || !conditions.refuses;
}

void create_something(struct model *model);
void use_something(struct model *model);
void set_argument(struct model *model);
void set_pointer(struct model *model);
void launch(struct model *model);
void launch_recorded(struct model *model);
void complete_user_event(struct model *model, struct object *event);

#endif
