/* The options as a whole: their table, their form as one string, and their paths. */
#ifndef CLT_CORE_OPTIONS_PARSE_H
#define CLT_CORE_OPTIONS_PARSE_H

#include "core/options/options.h"

#define CLT_OPTIONS_VARIABLE "CLTRACK_OPTIONS"
/* The command's resolved options. They are apart from the user's so that flags stay on top. */
#define CLT_RUN_OPTIONS_VARIABLE "CLTRACK_RUN_OPTIONS"

extern CLT_HIDDEN const struct clt_options clt_default_options;

/* Ends with a NULL name. */
extern CLT_HIDDEN const struct clt_option clt_option_table[];

/* The option called by these bytes, or NULL. */
const struct clt_option *clt_option_find(const char *name, size_t length);

/* The next two name each problem through clt_log, as clt_option_set does, and then give false. */

/* Sets every good option of `text`, which is name=value:name=value, or NULL. */
bool clt_options_parse(struct clt_options *options, const char *text, const char *origin);

/*
 * Makes `resolved` a copy of `given` with its paths expanded for process `pid` and made absolute
 * against `directory`, which is NULL if unknown. A path that cannot be is left out.
 */
bool clt_options_resolve(struct clt_options *resolved, const struct clt_options *given, long pid,
                         const char *directory);

/* Text, from malloc, that parses and resolves to `resolved` again. NULL without memory. */
char *clt_options_format(const struct clt_options *resolved);

/* Frees the strings, and puts the defaults back. */
void clt_options_clear(struct clt_options *options);

#endif
