/*
 * Finds which addresses the program can still reach from its globals, threads and heap.
 *
 * The search runs in the snapshot: a child that has a copy of the process's memory and one thread.
 * All other files of this folder are for that child only. They read any address without a check,
 * never free, and end the child when they cannot go on.
 */
#ifndef CLT_CORE_SCAN_SCAN_H
#define CLT_CORE_SCAN_SCAN_H

#include "core/scan/target.h"

/* Whether a sanitizer or Valgrind runs the process. Each has its own heap. */
bool clt_scan_is_under_tool(void);

/*
 * Sets `is_reached` in `targets`, which must be shared memory. Call it from inside exit(), with
 * signals blocked and the other threads frozen. It takes no lock and little stack.
 */
enum clt_scan_result clt_scan(struct clt_target *targets, size_t count, unsigned milliseconds);

#endif
