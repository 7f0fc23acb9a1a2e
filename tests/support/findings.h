/* Questions to the JSON report of a run. A NULL `id` or `kind` matches any. */
#ifndef TESTS_SUPPORT_FINDINGS_H
#define TESTS_SUPPORT_FINDINGS_H

#include "tests/support/run.h"

/* The value at a path such as "summary.errors" or "stacks.created.0.line", or NULL. */
json_t *json_at(const json_t *root, const char *path);
/* The same as a number, or -1; and as text, or "". */
long long number_at(const json_t *root, const char *path);
const char *text_at(const json_t *root, const char *path);

/* The matching findings, as an array. The test fails if the run left no report. */
json_t *findings_of(const struct run *run, const char *id, const char *kind);
size_t count_findings(const struct run *run, const char *id, const char *kind);
/* The sum of their counts. */
long long count_objects(const struct run *run, const char *id, const char *kind);

/* Asserts that exactly one finding matches, and returns it. */
json_t *assert_finding(const struct run *run, const char *id, const char *kind);

/* Asserts status 0, and a report that saw objects and has no finding, not even a note. */
void assert_clean(const struct run *run);

/* The line that the program announced with MARK(name), of tests/programs/program.h. */
long long marked_line(const struct run *run, const char *name);

/* Asserts that a frame of a finding's stack, such as "created.0", is on the marked line. */
void assert_frame(const struct run *run, const json_t *finding, const char *frame,
                  const char *mark);

#endif
