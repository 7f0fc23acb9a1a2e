/* A library on the object API, which works on the objects of its host. */
#ifndef TESTS_E2E_PROGRAMS_GUEST_H
#define TESTS_E2E_PROGRAMS_GUEST_H

#include <CL/cl.h>

struct host_objects {
    cl_context context;
    cl_command_queue queue;
    cl_kernel kernel; /* takes one buffer */
    cl_mem buffer;
    cl_mem part; /* the second half of the buffer */
    cl_event event;
};

/* Prints what it learns of them, fills the part with 7, and runs the kernel on it. */
void guest_run(const struct host_objects *host);

#endif
