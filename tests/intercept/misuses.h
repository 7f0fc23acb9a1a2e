/* The generated calls that pass one bad handle, and 0 for every other argument. */
#ifndef TESTS_INTERCEPT_MISUSES_H
#define TESTS_INTERCEPT_MISUSES_H

#include <cltrack/base.h>

/* The function has no way to give an error code. */
#define NO_STATUS 1

struct misuse {
    const char *function;
    const char *parameter;
    cl_int (*make)(void *function, void *handle);
    bool wants_pointer; /* into SVM or USM */
    cl_int error;
};

/* An empty entry ends it. */
extern const struct misuse misuses[];

#endif
