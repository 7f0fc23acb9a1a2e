/* The roots that threads have: registers, live frames, thread-local variables and keys. */
#ifndef CLT_CORE_SCAN_THREADS_H
#define CLT_CORE_SCAN_THREADS_H

#include "core/scan/modules.h"

/* `own_frame` is an address on the stack of the thread that is inside exit(). */
void clt_threads_read(const struct clt_ranges *regions, uintptr_t own_frame,
                      struct clt_roots *roots);

#endif
