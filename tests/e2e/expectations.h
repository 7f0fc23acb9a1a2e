/* Compares a report with the findings that the program announced by EXPECT and MARK. */
#ifndef TESTS_E2E_EXPECTATIONS_H
#define TESTS_E2E_EXPECTATIONS_H

#include "tests/support/findings.h"

/* The programs that announce all of their findings, up to a NULL. */
extern const char *const announcing_programs[];

/*
 * Asserts that the report has each announced finding, with its count, its bytes, and the function
 * and line at the top of each marked stack, and no other. Returns how many there are.
 */
size_t assert_as_announced(const struct run *run);

/* The same, and that the status is 23 if there are errors under the command, and else 0. */
size_t assert_announced_outcome(const struct run *run, enum way way);

#endif
