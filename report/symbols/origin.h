/* Tells the user's code from that of libraries, by the names in a frame. */
#ifndef CLT_REPORT_SYMBOLS_ORIGIN_H
#define CLT_REPORT_SYMBOLS_ORIGIN_H

#include <stdbool.h>

#include "report/symbols/frame.h"

enum clt_frame_origin {
    CLT_ORIGIN_USER,
    CLT_ORIGIN_LIBRARY, /* system headers, installed libraries and packages, standard libraries */
    CLT_ORIGIN_SYSTEM,  /* cltrack, the loader, the C and C++ runtimes, an interpreter or a JVM */
};

/* It looks at no file, so a stored report gets the same answer on any machine. */
enum clt_frame_origin clt_frame_origin(const struct clt_source_frame *frame);

/* Whether a module, which may be NULL, has the name of a shared library. */
bool clt_is_shared_library(const char *module);

#endif
