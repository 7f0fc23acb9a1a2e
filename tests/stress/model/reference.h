/*
 * The reference model: OpenCL's lifetimes, kept in the simplest way, for one thread's objects.
 *
 * Each function here changes the model and notes which events the tracker must then send.
 */
#ifndef TESTS_STRESS_MODEL_REFERENCE_H
#define TESTS_STRESS_MODEL_REFERENCE_H

#include <cltrack/observers.h>
#include <cltrack/registry.h>
#include <stdatomic.h>

#define SLOTS 96
#define KERNEL_ARGUMENTS 2
#define DECLARED_POINTER KERNEL_ARGUMENTS /* the place of a kernel's execution info */
#define EVENTS_MAX 16

/* An object that every model has a share of. Each sees only its own references and children. */
struct shared {
    void *handle;
    uint64_t generation;
    atomic_int claims; /* the models in which it is live */
    atomic_int destructions;
};

/* Names an object even after its slot is reused. */
struct link {
    struct object *object;
    unsigned long serial;
};

struct object {
    void *handle; /* NULL in an empty slot */
    unsigned long serial;
    clt_kind kind;
    const char *creator;
    size_t bytes;
    unsigned references;
    unsigned children;
    unsigned pins; /* pending callbacks, and contexts that hold this sub-device */
    struct object *parent;
    struct object *holds;
    struct shared *shared;
    struct link arguments[KERNEL_ARGUMENTS + 1]; /* of a kernel or a command buffer */
    /* Of a user event. */
    bool is_incomplete;
    bool is_awaited;
    bool was_let_go; /* it has had a last release, and may have been retained since */
};

enum event_type {
    EVENT_CREATED,
    EVENT_RETAINED,
    EVENT_RELEASED,
    EVENT_DESTROYED,
    EVENT_FINDING,
};

struct event {
    enum event_type type;
    void *handle;
    clt_kind kind;
    unsigned detail; /* the references after it, or a finding's id */
    int argument;
};

struct events {
    struct event items[EVENTS_MAX];
    size_t count;
};

struct model {
    struct object slots[SLOTS];
    unsigned short random[3];
    unsigned long serial;
    unsigned long calls;
    unsigned long findings[CLT_FINDING_COUNT];
    const char *last_call;
    struct events expected;
    struct events observed;
};

clt_state state_of(const struct object *object);
bool is_live(const struct object *object);
/* NULL if it is not live, or has none. */
const struct object *context_of(const struct object *object);
unsigned random_below(struct model *model, unsigned limit);

/* A slot without a live object, or NULL. */
struct object *model_vacancy(struct model *model);
/* Puts `made`, with one reference, in a vacancy. */
struct object *model_create(struct model *model, struct object made);
void model_retain(struct model *model, struct object *object);
void model_release(struct model *model, struct object *object);
/* A release that the driver fails. */
void model_release_in_vain(struct model *model, struct object *object);
void model_unpin(struct model *model, struct object *object);
void model_forget_dead(struct model *model);

/* Each returns whether the call is legal. `kinds` is what it takes. */
bool model_check_use(struct model *model, const struct object *object, clt_kinds kinds);
bool model_check_release(struct model *model, const struct object *object, clt_kinds kinds);
/* `first` comes before `object` in the call. */
bool model_check_context(struct model *model, const struct object *object,
                         const struct object *first);
void model_expect_bad_pointer(struct model *model, const struct object *object);
/* For a release that is legal otherwise. False if it is an error. */
bool model_check_letting_go(struct model *model, const struct object *object);
bool model_check_arguments(struct model *model, const struct object *kernel);

#endif
