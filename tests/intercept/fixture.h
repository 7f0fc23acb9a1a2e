/* Tests here call the library in their own process, which is a new one for each test. */
#ifndef TESTS_INTERCEPT_FIXTURE_H
#define TESTS_INTERCEPT_FIXTURE_H

#include <cltrack/observers.h>
#include <cltrack/registry.h>
#include <criterion/criterion.h>

#include "model/findings.h"
#include "tests/driver/control.h"
#include "tests/support/drivers.h"
#include "tests/support/files.h"
#include "wrappers/intercept/functions.h"

#define OK(call) cr_assert_eq(call, CL_SUCCESS)
#define FETCH(name) ((clt_pointer_##name)fetch(#name))

extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;
/* How often each finding has occurred since start(). */
extern unsigned findings[CLT_FINDING_COUNT];

/* Sets the environment, without an OpenCL call. */
void configure(enum driver driver, const char *options);
/* Has the loader load the library as its layer. Otherwise the library's exports track. */
void use_layer(void);
/* Configures, and makes the objects above. */
void start(enum driver driver, const char *options);

void *fetch(const char *name);
cl_mem new_buffer(size_t size);
/* A kernel `k` with one buffer argument, and its program. */
cl_kernel new_kernel(cl_program *program);
clt_object_info info_of(const void *handle);
unsigned all_findings(void);

/* Copies a file into the test's folder. A copy of a library loads as another library. */
char *copy_file(const char *path, const char *name);

/* The clt_gap bits of this process's ledger. */
unsigned ledger_gaps(void);

#endif
