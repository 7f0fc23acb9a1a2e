/*
 * Queues, launches and synchronisation.
 *
 * The first command that fails stays with its queue: later ones are refused with the same cause,
 * until clt_clear_error. So one check, of the last command or of clt_queue_finish, is enough.
 */
#ifndef CLTRACK_OBJECTS_QUEUE_H
#define CLTRACK_OBJECTS_QUEUE_H

#include <cltrack/objects/arguments.h>

CLT_BEGIN_DECLS

/* The options of every command start with these four fields. */
typedef struct clt_command_options {
    size_t size;
    const clt_event *wait; /* events to wait for; empty ones are passed over */
    size_t wait_count;
    /* Where to put the command's event; there is none otherwise. If the command fails, this gets a
     * failed event. It may point into `wait`. */
    clt_event *event;
} clt_command_options;

typedef struct clt_run_options {
    size_t size;
    const clt_event *wait;
    size_t wait_count;
    clt_event *event;
    size_t local[3]; /* the work-group size; the driver chooses if local[0] is 0. Later 0s mean 1 */
    size_t offset[3]; /* of the global ids. OpenCL 1.1 */
} clt_run_options;

typedef struct clt_range {
    size_t dimensions;
    size_t size[3];
} clt_range;

/* The global size of a launch, from one to three integers of any type. */
#define CLT_RANGE(...) CLT_RANGE_(CLT_FOURTH_(__VA_ARGS__, 3, 2, 1, 0), __VA_ARGS__, 1, 1, 1)
#define CLT_FOURTH_(a, b, c, fourth, ...) fourth
#define CLT_RANGE_(dimensions, x, y, z, ...)                                                       \
    clt_range_of(dimensions, (size_t)(x), (size_t)(y), (size_t)(z))

static inline clt_range clt_range_of(size_t dimensions, size_t x, size_t y, size_t z)
{
    clt_range range = {dimensions, {x, y, z}};
    return range;
}

/* `properties` is 0 or a set of CL_QUEUE_PROFILING_ENABLE and the like. */
CLT_API clt_queue clt_queue_create(clt_context context, clt_device device,
                                   cl_command_queue_properties properties);
CLT_API clt_queue clt_queue_wrap(cl_command_queue id);
CLT_API clt_device clt_queue_device(clt_queue queue);

/*
 * Enqueues a kernel, and does not wait for it. It is refused if an argument could not be set, or
 * has been released since.
 */
CLT_API cl_int clt_queue_run(clt_queue queue, clt_kernel kernel, clt_range global,
                             const clt_run_options *options);

/* clt_kernel_bind and then that, in one call: clt_queue_launch(queue, scale, CLT_RANGE(n), x, 2).
 */
#define clt_queue_launch(queue, kernel, global, ...)                                               \
    clt_queue_launch_list(queue, kernel, global, NULL, CLT_ARG_LIST_(__VA_ARGS__))
#define clt_queue_launch_with(queue, kernel, global, options, ...)                                 \
    clt_queue_launch_list(queue, kernel, global, options, CLT_ARG_LIST_(__VA_ARGS__))
CLT_API cl_int clt_queue_launch_list(clt_queue queue, clt_kernel kernel, clt_range global,
                                     const clt_run_options *options, clt_arg_list arguments);

/*
 * Suggests a work-group size that divides `global`, for the options' `local`: the one that the
 * kernel requires, or else one of up to 256 items that suits the queue's device.
 */
CLT_API cl_int clt_queue_suggest_local(clt_queue queue, clt_kernel kernel, clt_range global,
                                       size_t local[3]);

/* A command that completes after the wait list or, with none, after all earlier commands. */
CLT_API cl_int clt_queue_marker(clt_queue queue, const clt_command_options *options);

/* A marker that also holds back later commands. */
CLT_API cl_int clt_queue_barrier(clt_queue queue, const clt_command_options *options);

/* These two act even on a queue that has failed, and then return its failure. */
CLT_API cl_int clt_queue_flush(clt_queue queue);
CLT_API cl_int clt_queue_finish(clt_queue queue);

CLT_END_DECLS

#endif
