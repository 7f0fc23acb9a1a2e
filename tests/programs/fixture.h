/* A context and a queue on the first device, and what that device can do. */
#ifndef TESTS_PROGRAMS_FIXTURE_H
#define TESTS_PROGRAMS_FIXTURE_H

#include <cltrack/types.h>

#include "tests/programs/program.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of a buffer from make_buffer. Half of it is a legal sub-buffer origin on every driver. */
#define BUFFER_BYTES 8192

/* The signatures of extension functions, which old and new headers name differently. */
typedef cl_int (*handle_function)(void *handle);
typedef void *(*create_commands_function)(cl_uint, const cl_command_queue *, const void *,
                                          cl_int *);
typedef void *(*create_semaphore_function)(cl_context, const cl_ulong *, cl_int *);
typedef void *(*allocate_host_function)(cl_context, const void *, size_t, cl_uint, cl_int *);
typedef cl_int (*free_function)(cl_context, void *);

extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;

/* Two kernels: `add(global int *values, ulong amount)` and `idle(global int *values)`. */
extern const char *kernel_source;

void fixture_open(void);
void fixture_close(void);
/* A whole `main`: runs the scenarios between the two. */
int fixture_main(const struct scenario *scenarios, char **argv);
/* A program that defines this table needs no `main` of its own. */
extern const struct scenario program_scenarios[];

/* Whether the name of the platform holds `part`. */
bool on_platform(const char *part);
bool on_test_driver(void);
/* `version` is 120 for OpenCL 1.2. */
bool has_version(unsigned version);
bool has_images(void);
bool has_pipes(void);
bool has_svm(void);
bool has_fine_svm(void);
bool has_system_svm(void);
bool has_sub_devices(void);
bool has_device_queues(void);
/* 0 if the device lacks it. */
cl_version extension_version(const char *name);
void *extension_function(const char *name);

cl_mem make_buffer(void);
/* Straight from the driver's dispatch table, where no tracker sees it. */
cl_mem make_buffer_unseen(void);
void release_unseen(cl_mem buffer);
cl_mem make_sub_buffer(cl_mem buffer);
cl_mem make_image(void);
/* The event of a finished command on `on`. */
cl_event make_event(cl_command_queue on);
/* The first of the sub-devices of a partition. */
cl_device_id make_sub_device(void);
/* Built once, with argument info where the driver has it. NULL if the driver cannot build. */
cl_program shared_program(void);
/* An `add` kernel with both arguments set. */
cl_kernel make_kernel(cl_mem values);
void *map_buffer(cl_mem buffer);
/* Returns the status of the launch. */
cl_int launch(cl_kernel kernel);

/* For a callback to tell the main thread that it ran. */
void signal_done(void);
void wait_until_done(void);

#ifdef __cplusplus
}
#endif

#endif
