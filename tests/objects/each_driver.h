/* Declares one test for each real driver. Criterion runs each in a process of its own. */
#ifndef TESTS_OBJECTS_EACH_DRIVER_H
#define TESTS_OBJECTS_EACH_DRIVER_H

#include <criterion/criterion.h>

#include "tests/support/drivers.h"

#define TEST_ON(suite, driver, function)                                                           \
    Test(suite, function)                                                                          \
    {                                                                                              \
        function(driver);                                                                          \
    }

#define TEST_ON_POCL_AND_RUSTICL(function)                                                         \
    TEST_ON(pocl, DRIVER_POCL, function)                                                           \
    TEST_ON(rusticl, DRIVER_RUSTICL, function)

#define TEST_ON_EACH_DRIVER(function)                                                              \
    TEST_ON_POCL_AND_RUSTICL(function)                                                             \
    TEST_ON(clover, DRIVER_CLOVER, function)                                                       \
    TEST_ON(oclgrind, DRIVER_OCLGRIND, function)

#endif
