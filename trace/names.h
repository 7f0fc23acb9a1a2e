/* The names that the command and the tracing programs know each other by. */
#ifndef CLT_TRACE_NAMES_H
#define CLT_TRACE_NAMES_H

#include <stdbool.h>

#include "config.h"

/* In the module folder. */
#define CLT_TRACE_RECORDER_FILE "record"
#define CLT_TRACE_REPLAY_FILE "replay"

/* The version of the events and their fields. Additions do not change it. */
#define CLT_TRACE_VERSION 1

/*
 * The recorder sends two messages: once it records, the program's LTTNG_HOME or "", with a NUL; and
 * after the command has shut its side, this.
 */
struct clt_recording_end {
    bool is_whole;
    bool lingers; /* the recorder stays until other sessions have left its daemon */
};

#endif
