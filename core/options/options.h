/* The options, as the command's flags and CLTRACK_OPTIONS give them. */
#ifndef CLT_CORE_OPTIONS_OPTIONS_H
#define CLT_CORE_OPTIONS_OPTIONS_H

#include <stdint.h>

#include "core/atomic.h"
#include "core/options/declaration.h"
#include "core/sandbox.h"
#include "model/findings.h"

enum clt_on_misuse {
    CLT_MISUSE_PASS,
    CLT_MISUSE_REFUSE,
    CLT_MISUSE_ABORT,
    CLT_MISUSE_TRAP,
};

/* The optional checks, as the bits of the option `check`. Traces store them: add at the end. */
enum clt_optional_check {
    CLT_CHECK_COMMANDS = 1 << 0,
};

#define CLT_OPTIONAL_CHECKS 1

/* Their names, by bit, up to a NULL. */
extern CLT_HIDDEN const char *const clt_check_words[CLT_OPTIONAL_CHECKS + 1];

#define CLT_OBSERVERS_MAX 16

/* Paths are absolute and expanded, or NULL when not given. */
struct clt_options {
#define CLT_OPTION CLT_OPTION_FIELD
#include "core/options/options.inc"
#undef CLT_OPTION
    size_t observer_count;
    unsigned long fail_nth;
};

/* The options of this process. They hold the defaults until clt_options_load. */
extern CLT_HIDDEN struct clt_options clt_options;

/* Calls of the next two do not overlap. `has_command` says that the process runs under it. */

/* Adds to the program's own options, as clt_configure does, and returns what that does. */
int clt_options_add(const char *text, bool has_command);

/*
 * Fills clt_options from the program's own options and then, unless it is setuid, the environment.
 * A bad option is named on standard error and the others still apply. In a forked child, call it
 * again to expand %p anew.
 */
void clt_options_load(bool has_command);

#endif
