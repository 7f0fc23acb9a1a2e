/* How a subcommand is declared. Its parsing, checks, help, manual and completion follow. */
#ifndef CLT_CLI_ARGUMENTS_COMMAND_H
#define CLT_CLI_ARGUMENTS_COMMAND_H

#include <sys/types.h>

#include "cli/support/status.h"
#include "core/options/parse.h"
#include "report/suppressions/suppressions.h"

/* The flags that one subcommand has besides the options. Their paths are taken as they are. */
struct clt_own_flags {
    const struct clt_option *table; /* ends with a NULL name */
    size_t count;
    const void *defaults;
    size_t size;
};

/*
 * Defines `struct flags` and `own_flags` for this file. LIST(FLAG) has one FLAG(...) for each, with
 * the arguments of an entry in core/options/options.inc.
 */
#define CLT_DEFINE_FLAGS(LIST)                                                                     \
    struct flags {                                                                                 \
        LIST(CLT_OPTION_FIELD)                                                                     \
    };                                                                                             \
    static const struct flags default_flags = {LIST(CLT_OPTION_DEFAULT)};                          \
    static const struct clt_option flag_table[] = {LIST(CLT_FLAG_ENTRY){0}};                       \
    static const struct clt_own_flags own_flags = {flag_table,                                     \
                                                   sizeof flag_table / sizeof *flag_table - 1,     \
                                                   &default_flags, sizeof default_flags}
#define CLT_FLAG_ENTRY(...) CLT_OPTION_ENTRY(default_flags, __VA_ARGS__)

enum clt_operands {
    CLT_OPERANDS_NONE,
    CLT_OPERANDS_PID,
    CLT_OPERANDS_FOLDER,
    CLT_OPERANDS_TWO_FILES,
    CLT_OPERANDS_FILES,
    /* A program and its arguments. It ends the flags, and CLTRACK_OPTIONS counts. */
    CLT_OPERANDS_PROGRAM,
};

/* A command line, once it is read. */
struct clt_arguments {
    struct clt_options given;
    void *flags;     /* the subcommand's struct flags */
    char **operands; /* ends with NULL */
    bool has_dashes; /* -- ended the flags */
    /* The last flag whose value was the next word, and that word. It may be meant as an operand. */
    const struct clt_option *separate_flag;
    const char *separate_value;

    /* These are set by validation. */
    struct clt_options options;
    struct clt_suppressions *suppressions;
    pid_t pid; /* the operand, for CLT_OPERANDS_PID */
};

struct clt_command {
    const char *name;
    const char *summary;     /* its line in the list of subcommands */
    const char *synopsis;    /* what follows its name */
    const char *description; /* these two go before and after the flags in --help */
    const char *notes;
    const struct clt_own_flags *flags; /* or NULL */
    enum clt_operands operands;
    const char *operand_error; /* said when there are too few or too many */

    /* Gets validated arguments, and returns the exit status. */
    int (*run)(struct clt_arguments *arguments);
    /* In place of `run`: gives the unread arguments to another program. */
    int (*hand_over)(char **argv);
    /*
     * Only for `cltrack` itself; ends with NULL. Its `run` validates for itself, since %p in a path
     * is the pid of a process that it has yet to make.
     */
    const struct clt_command *const *subcommands;
};

/* The options that a command takes, then its own flags: the one after `flag`, which may be NULL. */
const struct clt_option *clt_command_next_flag(const struct clt_command *command,
                                               const struct clt_option *flag);

/* The flag that `word` names, as --NAME or --NAME=VALUE; or NULL. */
const struct clt_option *clt_command_find_flag(const struct clt_command *command, const char *word);

/* The subcommand called `name`, or NULL. `name` may be NULL. */
const struct clt_command *clt_command_find_subcommand(const struct clt_command *command,
                                                      const char *name);

/* Whether a word that comes before the end of the flags is one. A lone - is an operand. */
static inline bool clt_looks_like_flag(const char *word)
{
    return word[0] == '-' && word[1];
}

/*
 * Reads the arguments after argv[0], which it may reorder. Names every problem in them, or prints
 * the help, or runs the command or its subcommand. Returns the exit status.
 */
int clt_command_main(const struct clt_command *command, char **argv);

void clt_command_print_help(const struct clt_command *command);

/* Prints, in roff, the flags of `command` and a section on each of its subcommands. */
void clt_command_print_manual(const struct clt_command *command);

/*
 * For the shell's completion. `words` are the arguments up to the one being typed, which may be
 * empty. Prints a line on what the shell should look for itself: "nothing", "files", "folders",
 * "programs", "pids", or "arguments N" for those of the program that words[N] names. Then prints
 * words to offer, one to a line, of which the shell keeps those that fit.
 */
void clt_command_complete(const struct clt_command *command, char **words);

#endif
