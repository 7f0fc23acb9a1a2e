/* The names that the command and the tracing programs know each other by. */
#ifndef CLT_TRACE_NAMES_H
#define CLT_TRACE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

#include "config.h"

/* In the module folder. */
#define CLT_TRACE_RECORDER_FILE "record"
#define CLT_TRACE_REPLAY_FILE "replay"

/* The version of the events and their fields. Additions do not change it. */
#define CLT_TRACE_VERSION 1

/* An empty file in the folder of a recording, which the recorder removes if nothing was lost. */
#define CLT_TRACE_UNFINISHED_FILE "unfinished"

/* The recorder's descriptors of the listening sockets that CLT_RECORDER_VARIABLE leads to. */
#define CLT_RECORDER_FIRST_LISTENER 3
#define CLT_RECORDER_LISTENERS 2

/*
 * Its standard input is a socket to the command. It sends a byte once it records. The command sends
 * one to end the recording, and gets this.
 */
struct clt_recording_end {
    size_t processes; /* that it has recorded */
    bool is_whole;
};

#endif
