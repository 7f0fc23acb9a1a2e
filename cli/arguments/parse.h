/* Reads a command line of options and operands. */
#ifndef CLT_CLI_ARGUMENTS_PARSE_H
#define CLT_CLI_ARGUMENTS_PARSE_H

#include "core/options/parse.h"

/* A flag that one subcommand has besides the options. */
struct clt_extra_flag {
    const char *name;
    const char *syntax; /* "=SECONDS", or "" for one without a value */
    const char *help;
    const char *value; /* once given, what follows the =, or "" */
};

struct clt_flags {
    struct clt_options options; /* not yet resolved */
    char **operands;            /* ends with NULL */
    bool after_dashes;
    bool help;
};

struct clt_syntax {
    /* Which of the options are flags here; NULL for all. */
    bool (*applies)(const struct clt_option *option);
    struct clt_extra_flag *extras; /* NULL, or ends with a NULL name */
    /* The operands are a program's: they end the flags, and the environment's options count. */
    bool runs_program;
    /* --help prints the first, the options, and the second. */
    const char *usage;
    const char *notes;
};

/*
 * Reads the arguments after argv[0], which it may reorder. Names every problem in them, or prints
 * the help, or calls `run`. Returns the exit status.
 */
int clt_flags_run(char **argv, const struct clt_syntax *syntax,
                  int (*run)(const struct clt_flags *flags));

/* For an `applies` function. `names` ends with NULL. */
bool clt_option_is_one_of(const struct clt_option *option, const char *const *names);
bool clt_no_option_applies(const struct clt_option *option);

#endif
