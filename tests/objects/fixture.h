/* A context and a queue for tests of the object API, and a count of the findings that they cause.
 */
#ifndef TESTS_OBJECTS_FIXTURE_H
#define TESTS_OBJECTS_FIXTURE_H

#include <criterion/criterion.h>
#include <string.h>

#include <cltrack/cltrack.h>

#include "tests/driver/control.h"
#include "tests/support/drivers.h"
#include "tests/support/files.h"

#define SCALE_SOURCE                                                                               \
    "kernel void scale(global float *x, float factor) { x[get_global_id(0)] *= factor; }"

extern clt_device device;
extern clt_context context;
extern clt_queue queue;

/* Selects the driver and starts counting findings, which are not printed. */
void prepare_for(enum driver driver);

/* That, and then the three objects. */
void open_on(enum driver driver);
void open_on_test_driver(void);

/* Releases the context, and asserts that nothing is left and that every finding was expected. */
void close_all(void);
/* The same, and that the test driver agrees and never got a dead handle. */
void close_on_test_driver(void);

/* A test that starts with `open`, and ends with close_on_test_driver. */
#define TEST_BETWEEN(open, suite, name)                                                            \
    static void suite##_##name##_body(void);                                                       \
    Test(suite, name)                                                                              \
    {                                                                                              \
        open();                                                                                    \
        suite##_##name##_body();                                                                   \
        close_on_test_driver();                                                                    \
    }                                                                                              \
    static void suite##_##name##_body(void)

#define OBJECT_TEST(suite, name) TEST_BETWEEN(open_on_test_driver, suite, name)

clt_buffer new_buffer(size_t size);
clt_kernel new_scale_kernel(void);

/* Takes the findings since the last call, which must be `count`, the latest being of `id`. */
clt_finding_event expect_findings(unsigned count, clt_finding_id id);

/* The same for `failed-call`, which assert_error also takes. Returns the cause of the latest. */
const char *expect_failures(unsigned count);

#define assert_ok(status)                                                                          \
    cr_assert((status) == CL_SUCCESS, "%s: %s", #status, clt_last_error()->message)

/* Asserts that the last error has this code and call, and this text in its message. */
#define assert_error(...) assert_error_at(__LINE__, __VA_ARGS__)
void assert_error_at(int line, cl_int code, const char *call, const char *text);

/* The same, after asserting that `status` is that code, with the last error cleared first. */
#define assert_fails(status, code, call, text)                                                     \
    do {                                                                                           \
        clt_clear_last_error();                                                                    \
        cl_int returned = (status);                                                                \
        cr_assert_eq(returned, code, "%s gave %d: %s", #status, returned,                          \
                     clt_last_error()->message);                                                   \
        assert_error(code, call, text);                                                            \
    } while (0)

#endif
