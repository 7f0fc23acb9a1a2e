/* What the check for repeated builds must be told beforehand. */
#ifndef CLT_REGISTRY_CHECKS_REPEATED_BUILD_H
#define CLT_REGISTRY_CHECKS_REPEATED_BUILD_H

#include <stddef.h>

/* Right after a program has been made from these strings. `lengths` is as OpenCL takes it. */
void clt_track_source(const void *program, size_t count, const char *const *strings,
                      const size_t *lengths);

#endif
