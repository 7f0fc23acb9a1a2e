/* Scenarios that run twice: corrected, which must get no finding, and then with their fault. */
#ifndef TESTS_PROGRAMS_TWINS_H
#define TESTS_PROGRAMS_TWINS_H

#include "tests/programs/fixture.h"

#define TWINS(name)                                                                                \
    static void name##_twin(bool fixed);                                                           \
    static void name(void)                                                                         \
    {                                                                                              \
        name##_twin(true);                                                                         \
        name##_twin(false);                                                                        \
    }                                                                                              \
    static void name##_twin(bool fixed)

/*
 * Announces that the marked call, unless it is `fixed`, has failed with `error` and a cause that
 * holds the formatted text. A real driver may let it pass, or choose another error.
 */
#define EXPECT_FAILURE(status, call, error, ...)                                                   \
    do {                                                                                           \
        CHECK(fixed ? (status) == CL_SUCCESS : (status) == (error) || !on_test_driver());          \
        if ((status) == (error)) {                                                                 \
            CAUSE(__VA_ARGS__);                                                                    \
        } else if (!fixed) {                                                                       \
            dprintf(STDOUT_FILENO, "unsupported %s, which gives %d\n", __func__, status);          \
        }                                                                                          \
        if ((status) != CL_SUCCESS)                                                                \
            EXPECT("failed-call", "", call, 1, 0);                                                 \
        else                                                                                       \
            FORGET_MARKS();                                                                        \
    } while (0)

#endif
