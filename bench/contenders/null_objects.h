/* The objects of the do-nothing driver. One that is retained or released belongs to one thread. */
#ifndef BENCH_NULL_OBJECTS_H
#define BENCH_NULL_OBJECTS_H

#include <CL/cl_icd.h>

#pragma GCC visibility push(hidden)

struct null_object {
    const cl_icd_dispatch *dispatch;
    void *context; /* while it is free: the next free object */
    void *parent;  /* a sub-buffer's buffer, or a kernel's program */
    size_t references;
};

/*
 * The next object has the address of the one just released, as on real drivers. With
 * BENCH_FRESH_ADDRESSES in the environment, no address is used twice.
 */
void *null_object_new(const cl_icd_dispatch *dispatch, void *context, void *parent);
cl_int null_object_retain(struct null_object *object);
cl_int null_object_release(struct null_object *object);

#pragma GCC visibility pop

#endif
