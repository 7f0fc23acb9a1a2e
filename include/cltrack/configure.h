/* Options that a program sets for itself. */
#ifndef CLTRACK_CONFIGURE_H
#define CLTRACK_CONFIGURE_H

#include <cltrack/base.h>

CLT_BEGIN_DECLS

/*
 * Sets options, written as in CLTRACK_OPTIONS. Call it before the first OpenCL call, which includes
 * those that the object API makes. It may be called again, from any thread. NULL sets none.
 *
 *     clt_configure("silent:ignore-environment");
 *
 * CLTRACK_OPTIONS wins over these, unless "ignore-environment" is among them: then it is not read.
 * Under the cltrack command, that and "silent" have no effect.
 *
 * Returns 0, or else changes nothing and returns EINVAL for a bad option, EBUSY if it is too late,
 * or ENOMEM. A line on standard error names a bad option or a late call, unless the run is silent.
 */
CLT_API int clt_configure(const char *options);

CLT_END_DECLS

#endif
