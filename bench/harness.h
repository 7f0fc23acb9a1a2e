/*
 * The frame of a workload program, which is run as: PROGRAM WORKLOAD THREADS SIZE
 *
 * It prepares, prints a line that begins with "ready", and then runs one slice for each line of its
 * input: "seconds S" or "rounds N". It answers each with the nanoseconds that a round took on one
 * thread. So the runner can keep all contenders alive, and let them take turns.
 */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <CL/cl.h>
#include <stddef.h>

/* One thread's objects. The device, the context and the program are shared. */
struct bench_thread {
    cl_device_id device;
    cl_context context;
    cl_program program;
    cl_command_queue queue;
    cl_kernel kernel; /* takes two buffers and a float */
    cl_mem buffer;
    cl_mem second_buffer;
    size_t size;    /* from the command line */
    unsigned index; /* of the thread, from 0 */
    void *data;     /* the workload's own */
};

struct bench_workload {
    const char *name;
    void (*prepare)(struct bench_thread *thread); /* may be NULL */
    void (*run)(struct bench_thread *thread, size_t rounds);
};

/* The frames on the stack when `run` makes a call, its own included. */
#define BENCH_DEPTH 15
#define BENCH_BUFFER_SIZE 65536

int bench_main(int argc, char **argv, const struct bench_workload *workloads, size_t count);

/* The same on the calling thread alone, below whatever frames that has. */
void bench_serve_here(const struct bench_workload *chosen);

/* For a `prepare` whose `run` makes its calls from this many frames further in. */
void bench_spare_frames(unsigned frames);

/* Calls `function` so that its frame, and `spared` more, make BENCH_DEPTH. */
void bench_descend(unsigned spared, void (*function)(void *), void *data);

_Noreturn void bench_fail(const char *what, long code);

/* Ends the program unless an OpenCL call succeeded: a refused call would look fast. */
#define BENCH_CHECK(call) bench_check((call), #call)

static inline void bench_check(cl_int status, const char *call)
{
    if (__builtin_expect(status != CL_SUCCESS, 0))
        bench_fail(call, status);
}

/* Keeps the call before it from being a tail call. */
#define BENCH_KEEP_FRAME() __asm__ volatile("")

#endif
