/*
 * Findings as plain lines, for a process that cannot have a report written. A frame is a module and
 * an offset into the calling instruction, as addr2line takes them. No suppression applies.
 */
#ifndef CLT_REGISTRY_PLAIN_LINES_H
#define CLT_REGISTRY_PLAIN_LINES_H

#include <cltrack/registry.h>

#include "registry/layout.h"

void clt_plain_print_misuse(clt_ref ref);

/* The objects held since `since`, by site. `is_wanted` may be NULL. */
void clt_plain_print_leaks(clt_mark since, bool (*is_wanted)(const clt_object_info *leak));

#endif
