/* The options, as the command's flags and CLTRACK_OPTIONS give them. */
#ifndef CLT_CORE_OPTIONS_OPTIONS_H
#define CLT_CORE_OPTIONS_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/atomic.h"

enum clt_on_misuse {
    CLT_MISUSE_PASS,
    CLT_MISUSE_REFUSE,
    CLT_MISUSE_ABORT,
};

#define CLT_OBSERVERS_MAX 16

/* Paths are absolute and expanded, or NULL when not given. */
struct clt_options {
    char *log_path;
    char *json;
    char *html;
    char *suppressions;
    char *gen_suppressions;
    char *trace;
    char *observers[CLT_OBSERVERS_MAX];
    size_t observer_count;
    bool quiet;
    bool strict;
    bool audit;
    int exitcode; /* -1 when not given */
    enum clt_on_misuse on_misuse;
    unsigned stack_depth;
    unsigned quarantine; /* objects held back; 0 is off */
    char *fail_function;
    unsigned long fail_nth;
    uint64_t fail_site;       /* fail the first call at the site with this hash; 0 is none */
    unsigned long fail_alloc; /* fail the tracker's own Nth allocation; 0 is none */
};

/* The options of this process. They hold the defaults until clt_options_load. */
extern CLT_HIDDEN struct clt_options clt_options;

/*
 * Reads CLTRACK_OPTIONS into clt_options, unless the program is setuid. A bad option is named on
 * standard error and the others still apply. In a forked child, call it again to expand %p anew.
 */
void clt_options_load(void);

#endif
