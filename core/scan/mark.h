/* Follows every aligned word that could be a pointer, from the roots through the blocks. */
#ifndef CLT_CORE_SCAN_MARK_H
#define CLT_CORE_SCAN_MARK_H

#include "core/scan/ranges.h"

/* It uses up the roots. */
void clt_mark_targets(struct clt_roots *roots, struct clt_target *targets, size_t count);

#endif
