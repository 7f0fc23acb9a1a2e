/*
 * Steers and questions the test driver, an ICD that keeps true lifetimes and runs no kernel.
 *
 * Select it with OCL_ICD_VENDORS=.../libtest_driver.so. It reads these variables when it loads:
 *
 *   TEST_DRIVER_REUSE=never             never give a handle's address to another object
 *   TEST_DRIVER_CALLBACKS=thread|held   see enum test_callbacks
 *   TEST_DRIVER_FAIL=[FUNCTION][@N]     as fail(), with CL_OUT_OF_RESOURCES
 *   TEST_DRIVER_STALE=crash             raise SIGSEGV on a bad handle, as real drivers may
 *   TEST_DRIVER_PLATFORMS=2,0           the number of devices of each platform; the default is 2
 *   TEST_DRIVER_VERSION=1.2             the OpenCL version; a call that is newer aborts
 *   TEST_DRIVER_COMMAND_BUFFER=0.9.5    the version of cl_khr_command_buffer; the default is 0.9.0
 *   TEST_DRIVER_SVM_ATOMICS=1           devices have SVM atomics
 *   TEST_DRIVER_SYSTEM_SVM=1            devices take any host pointer as shared memory
 *
 * A platform's first device is a GPU and its others are CPUs. Commands take effect as they are
 * enqueued, but their events wait for user events. A source is only searched for `kernel void
 * NAME(ARGUMENTS)`; `#error` in it fails the build, and `unresolved` fails the link, which still
 * returns a program. As on PoCL, build options hide argument info unless they ask for it.
 * clCreateBufferUnlistedTEST, with the signature of clCreateBuffer, is a creator outside the model.
 */
#ifndef TESTS_DRIVER_CONTROL_H
#define TESTS_DRIVER_CONTROL_H

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include <cltrack/kinds.h>

/* Where event, build, link, free and destructor callbacks run. */
enum test_callbacks {
    TEST_CALLBACKS_INLINE, /* inside the call that makes them due */
    TEST_CALLBACKS_THREAD, /* on a driver thread; clFinish and drain() wait for them */
    TEST_CALLBACKS_HELD,   /* not until drain(), which runs them on its caller's thread */
};

typedef void (*test_call_hook)(const char *function, void *user);

struct test_driver {
    /* By default the next object, of any kind, gets the address that was freed last. */
    void (*reuse_addresses)(bool reuse);
    void (*run_callbacks)(enum test_callbacks where);
    void (*drain)(void);
    void (*crash_on_stale)(bool crash);

    /*
     * Makes the Nth call from now fail with `error` and have no effect; with 0, every call. With a
     * `function`, only its calls count. An `error` of CL_SUCCESS ends the failing.
     */
    void (*fail)(const char *function, unsigned long nth, cl_int error);

    /* Has `hook` called as each call enters the driver, with no lock held. NULL removes it. */
    void (*on_call)(test_call_hook hook, void *user);

    /* The calls that reached the driver, of one function or, with NULL, of all. */
    unsigned long (*calls)(const char *function);
    /* The calls that were given a dead or foreign handle, or a release without a reference. */
    unsigned long (*stale_calls)(void);
    /* The objects of a kind that are not destroyed, whether held or kept alive. */
    unsigned long (*live)(clt_kind kind);
    /* The same over all kinds but platforms and root devices. */
    unsigned long (*live_total)(void);
    bool (*is_live)(const void *handle);
    /* The references that the program holds, without those of children. */
    unsigned (*references)(const void *handle);
    /* Copies up to `size` bytes (at most 16) of a kernel's argument, and returns its size. */
    size_t (*argument)(cl_kernel kernel, unsigned index, void *value, size_t size);
};

/* The controls of the driver that OCL_ICD_VENDORS names. This makes no OpenCL call. */
static inline const struct test_driver *test_driver(void)
{
    const char *path = getenv("OCL_ICD_VENDORS");
    void *library = path ? dlopen(path, RTLD_NOW) : NULL;
    void *controls = library ? dlsym(library, "test_driver_controls") : NULL;
    if (!controls) {
        fputs("OCL_ICD_VENDORS must be the path of libtest_driver.so\n", stderr);
        abort();
    }
    return (const struct test_driver *)controls;
}

#endif
