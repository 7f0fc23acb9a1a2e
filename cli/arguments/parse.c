/* Reads a command line of flags and operands, and runs its command. */
#include "cli/arguments/command.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments/validate.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

struct parser {
    const struct clt_command *command;
    struct clt_arguments *arguments;
    char **next;
    const char **own_values; /* for each of the command's own flags: only its last value counts */
    bool wants_help;
};

static bool read_environment(struct clt_options *options)
{
    /* A command under another keeps that one's options, but must not write to its files. */
    clt_options_parse(options, getenv(CLT_RUN_OPTIONS_VARIABLE), CLT_RUN_OPTIONS_VARIABLE ": ");
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (clt_option_is_output(option))
            clt_option_reset(option, options);
    }
    return clt_options_parse(options, getenv(CLT_OPTIONS_VARIABLE), CLT_OPTIONS_VARIABLE ": ");
}

/* Takes the next word as the value of `flag`, or says why not and returns NULL. */
static const char *take_value(struct parser *parser, const struct clt_option *flag)
{
    const char *word = *parser->next;
    if (word && clt_looks_like_flag(word)) {
        clt_print_error("--%s needs a value before '%s'; if that is the value, write --%s=%s",
                        flag->name, word, flag->name, word);
        return NULL;
    }
    parser->next += word != NULL;
    if (!word || !*word) {
        clt_print_error("--%s needs a value, as in --%s %s", flag->name, flag->name,
                        flag->syntax + 1);
        return NULL;
    }
    parser->arguments->separate_flag = flag;
    parser->arguments->separate_value = word;
    return clt_validate_separate_value(flag, word) ? word : NULL;
}

static bool read_flag(struct parser *parser, const char *word)
{
    const struct clt_command *command = parser->command;
    const struct clt_option *flag = clt_command_find_flag(command, word);
    if (!flag) {
        clt_print_error("unknown option '%.*s'; --help lists them%s", (int)strcspn(word, "="), word,
                        command->operands == CLT_OPERANDS_PROGRAM
                            ? ", and the program's own go after its name"
                            : "");
        return false;
    }
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : "on";
    if (!equals && clt_option_needs_value(flag))
        value = take_value(parser, flag);
    if (value && flag->commands)
        return clt_option_set(flag, &parser->arguments->given, value, "--");
    if (value)
        parser->own_values[flag - command->flags->table] = value;
    return value;
}

static bool read_words(struct parser *parser)
{
    struct clt_arguments *arguments = parser->arguments;
    bool runs_program = parser->command->operands == CLT_OPERANDS_PROGRAM;
    bool good = true;
    size_t operand_count = 0;
    while (*parser->next) {
        char *word = *parser->next++;
        bool flags_are_over = arguments->has_dashes || (runs_program && operand_count > 0);
        if (flags_are_over || !clt_looks_like_flag(word))
            arguments->operands[operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            arguments->has_dashes = true;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            parser->wants_help = true;
        else
            good &= read_flag(parser, word);
    }
    arguments->operands[operand_count] = NULL;
    return good;
}

static int read_and_run(struct parser *parser, const struct clt_own_flags *own)
{
    const struct clt_command *command = parser->command;
    struct clt_arguments *arguments = parser->arguments;
    bool good = command->operands != CLT_OPERANDS_PROGRAM || read_environment(&arguments->given);
    bool words_are_good = read_words(parser);
    /* Also with a bad variable, since the message about it sends its reader to --help. */
    if (words_are_good && parser->wants_help) {
        clt_command_print_help(command);
        return CLT_STATUS_OK;
    }
    for (size_t index = 0; index < own->count; index++) {
        const char *value = parser->own_values[index];
        good &= !value || clt_option_set(&own->table[index], arguments->flags, value, "--");
    }
    good &= words_are_good;
    if (good && !command->subcommands)
        good = clt_validate_operands(command, arguments) &&
               clt_validate_options(command, arguments, arguments->pid ? arguments->pid : getpid());
    return good ? command->run(arguments) : CLT_STATUS_USAGE;
}

int clt_command_main(const struct clt_command *command, char **argv)
{
    const struct clt_command *subcommand = clt_command_find_subcommand(command, argv[1]);
    if (subcommand) {
        command = subcommand;
        argv++;
    }
    if (command->hand_over)
        return command->hand_over(argv);

    static const struct clt_own_flags none = {.defaults = &none};
    const struct clt_own_flags *own = command->flags ? command->flags : &none;
    struct clt_arguments arguments = {
        .given = clt_default_options,
        .flags = clt_array_copy(own->defaults, 1, own->size),
        .operands = argv + 1,
    };
    struct parser parser = {
        .command = command,
        .arguments = &arguments,
        .next = argv + 1,
        .own_values = clt_xcalloc(own->count, sizeof *parser.own_values),
    };
    int status = read_and_run(&parser, own);

    for (size_t index = 0; index < own->count; index++)
        clt_option_reset(&own->table[index], arguments.flags);
    free(arguments.flags);
    free(parser.own_values);
    clt_suppressions_free(arguments.suppressions);
    clt_options_clear(&arguments.options);
    clt_options_clear(&arguments.given);
    return status;
}
