/* What the scenarios about the order of commands share. */
#ifndef TESTS_PROGRAMS_COMMANDS_H
#define TESTS_PROGRAMS_COMMANDS_H

#include "tests/programs/fixture.h"

/* With FIXED in its environment, a scenario is its own corrected twin and announces nothing. */
#define FIXED (getenv("FIXED") != NULL)
#define AT(role) (void)(FIXED || MARK(role))
#define FINDS(id, kind, call, bytes) (void)(FIXED || EXPECT(id, kind, call, 1, bytes))

/* The wait list that only the twin has, and one for both. */
#define IF_FIXED(event) FIXED, FIXED ? &(event) : NULL
#define AFTER(event) 1, &(event)
#define AT_ONCE 0, NULL

#define HALF (BUFFER_BYTES / 2)
#define ZERO &(cl_int){0}, sizeof(cl_int)
#define FILL(on, buffer, offset, size, ...)                                                        \
    OK(clEnqueueFillBuffer(on, buffer, ZERO, offset, size, __VA_ARGS__))
#define LAUNCH(on, kernel, ...)                                                                    \
    OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &(size_t){4}, NULL, __VA_ARGS__))
#define SIZES(...) ((const size_t[3]){__VA_ARGS__})

/* A second queue, a buffer, an event that a scenario may take, and host memory. */
extern cl_command_queue second;
extern cl_mem buffer;
extern cl_event event;
extern char host[BUFFER_BYTES];

/* False if the driver has no such queue. */
bool begin(cl_command_queue_properties properties);
/* Waits for both queues, and releases what `begin` and the scenario took. */
void end(void);

/* Holds the commands of `on` back until open_gate. */
void close_gate(cl_command_queue on);
void open_gate(void);

cl_mem make_part(size_t origin, size_t size);
void *make_svm(cl_svm_mem_flags flags);
cl_kernel make_svm_kernel(void *values);

#endif
