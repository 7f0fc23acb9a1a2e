/* Finds bad input before the program starts. */
#ifndef CLT_CLI_ARGUMENTS_VALIDATE_OPTIONS_H
#define CLT_CLI_ARGUMENTS_VALIDATE_OPTIONS_H

#include "core/options/options.h"
#include "report/suppressions.h"

/*
 * Resolves `given` for process `pid`, checks every file and name in it, and loads its suppressions.
 * Names each problem, and returns false if there was one. Free both results either way.
 */
bool clt_check_options(const struct clt_options *given, long pid, struct clt_options *resolved,
                       struct clt_suppressions **suppressions);

/* Whether `path`, which is NULL or the value of the option `name`, can be written. */
bool clt_check_output(const char *name, const char *path);

/* Loads the file at `path`, if that is not NULL, or names its fault. */
bool clt_check_suppressions(const char *path, struct clt_suppressions **suppressions);

/* Whether writing one of these would destroy the other. Streams and devices can be shared. */
bool clt_is_same_file(const char *one, const char *other);

#endif
