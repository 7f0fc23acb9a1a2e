/* What the tests of traces share. */
#ifndef TESTS_TRACE_TRACES_H
#define TESTS_TRACE_TRACES_H

#include "tests/support/findings.h"

/* "observer=PATH" for a plug-in of tests/observers. */
const char *observer(const char *name);
const char *observer_flag(const char *name);

/* The folder `trace` of the test's scratch folder, and the option that records into it. */
const char *trace_folder(void);
const char *trace_option(void);

/* Replays a folder with these flags, which may be NULL, and loads the JSON report. */
struct run *replay(const char *folder, const char *const *flags);

/* Runs a shell script in the scratch folder. It must succeed. */
struct run *shell(const char *script);

/* The lines of `text` that begin with `start`. */
const char *lines_starting(const char *text, const char *start);

#endif
