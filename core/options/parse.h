/* The table of options and their parser, shared by the command's flags and the environment. */
#ifndef CLT_CORE_OPTIONS_PARSE_H
#define CLT_CORE_OPTIONS_PARSE_H

#include "core/options/options.h"

#define CLT_OPTIONS_VARIABLE "CLTRACK_OPTIONS"
/* The command's resolved options. They are apart from the user's so that flags stay on top. */
#define CLT_RUN_OPTIONS_VARIABLE "CLTRACK_RUN_OPTIONS"

#define CLT_QUARANTINE_DEFAULT 4096
#define CLT_OPTIONS_DEFAULTS                                                                       \
    {                                                                                              \
        .exitcode = -1, .stack_depth = 32                                                          \
    }

enum clt_option_type {
    CLT_OPTION_SWITCH,
    CLT_OPTION_INPUT,  /* a path that is read */
    CLT_OPTION_OUTPUT, /* a path that is written */
    CLT_OPTION_OBSERVER,
    CLT_OPTION_EXITCODE,
    CLT_OPTION_ON_MISUSE,
    CLT_OPTION_DEPTH,
    CLT_OPTION_ATTACH,
    CLT_OPTION_QUARANTINE,
    CLT_OPTION_FAIL,
    CLT_OPTION_FAIL_SITE,
    CLT_OPTION_FAIL_ALLOC,
};

struct clt_option {
    const char *name;
    enum clt_option_type type;
    size_t offset;      /* of a switch's or a path's field in clt_options */
    const char *syntax; /* what follows the name in --help */
    const char *help;   /* NULL for those that only cltrack and its tests set */
};

/* Ends with a NULL name. */
extern CLT_HIDDEN const struct clt_option clt_option_table[];

/* Whether these bytes spell `known`, with `_` for any `-`. */
bool clt_option_is_named(const char *known, const char *name, size_t length);

/* The option called by these bytes, or NULL. */
const struct clt_option *clt_option_find(const char *name, size_t length);

/* The field of an input or output option. */
static inline char **clt_option_path(const struct clt_options *options,
                                     const struct clt_option *option)
{
    return (char **)((char *)options + option->offset);
}

/*
 * The functions below name each problem through clt_log, and then return false. `origin` goes
 * before the option's name in such a message: "--", or "CLTRACK_OPTIONS: ".
 */

/* Sets one option, or leaves it as it was. `value` is NULL when none was given. */
bool clt_options_set(struct clt_options *options, const struct clt_option *option,
                     const char *value, const char *origin);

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
