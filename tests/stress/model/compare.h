/* Compares what the tracker says with the reference model. A difference ends the process. */
#ifndef TESTS_STRESS_MODEL_COMPARE_H
#define TESTS_STRESS_MODEL_COMPARE_H

#include "tests/stress/model/reference.h"

/* A context, and a queue, a buffer and a program in it. */
#define SHARED_OBJECTS 4

extern struct shared shared_objects[SHARED_OBJECTS];

/* The model that this thread's events go to, or NULL. */
extern _Thread_local struct model *current_model;

_Noreturn void mismatch(const char *format, ...) __attribute__((format(printf, 1, 2)));

void observe_findings(void);
/* The tracker takes other paths while nobody observes, so some rounds go without. */
void observe_lifetimes(bool on);

/* Compares the events since the last comparison, and forgets them. */
void compare_events(struct model *model);
void compare_object(const struct object *object);

/* While no thread runs: all objects, and the totals of the registry and of the driver. */
void compare_everything(struct model *models, size_t count);
/* Once every model has let them go. */
void compare_shared_destructions(void);

#endif
