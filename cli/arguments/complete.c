/* Tells the shell's completion what may come next, from the declarations. */
#include "cli/arguments/command.h"

#include <string.h>

#include "model/names.h"

static void complete_value(const struct clt_option *flag, const char *value)
{
    if (flag && clt_option_is_path(flag))
        puts(flag->type == CLT_VALUE_OUTPUT_FOLDER ? "folders" : "files");
    else
        puts("nothing");
    if (!flag)
        return;
    const char *comma = flag->type == CLT_VALUE_WORD_SET ? strrchr(value, ',') : NULL;
    for (const char *const *word = flag->words; word && *word; word++)
        printf("%.*s%s\n", comma ? (int)(comma + 1 - value) : 0, value, *word);
    if (flag->type != CLT_VALUE_CALL || strchr(value, '@'))
        return;
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++) {
        if (clt_function_can_fail(function))
            printf("%s@\n", clt_function_name(function));
    }
}

static void complete_flag(const struct clt_command *command)
{
    puts("nothing\n--help");
    for (const struct clt_option *flag = NULL; (flag = clt_command_next_flag(command, flag));) {
        if (flag->help)
            printf("--%s%s\n", flag->name, clt_option_needs_value(flag) ? "=" : "");
    }
}

static void complete_operand(const struct clt_command *command, bool is_first_word)
{
    static const char *const sources[] = {
        [CLT_OPERANDS_NONE] = "nothing",   [CLT_OPERANDS_PID] = "pids",
        [CLT_OPERANDS_FOLDER] = "folders", [CLT_OPERANDS_TWO_FILES] = "files",
        [CLT_OPERANDS_FILES] = "files",    [CLT_OPERANDS_PROGRAM] = "programs",
    };
    puts(sources[command->operands]);
    for (const struct clt_command *const *each = command->subcommands;
         is_first_word && each && *each; each++)
        puts((*each)->name);
}

void clt_command_complete(const struct clt_command *command, char **words)
{
    const struct clt_command *subcommand =
        words[1] ? clt_command_find_subcommand(command, words[0]) : NULL;
    if (subcommand)
        command = subcommand;
    const struct clt_option *awaits_value = NULL;
    bool has_dashes = false;
    char **word = subcommand ? words + 1 : words;
    for (; word[1]; word++) {
        bool is_flag = !has_dashes && clt_looks_like_flag(*word);
        if (!is_flag && !awaits_value && command->operands == CLT_OPERANDS_PROGRAM) {
            printf("arguments %td\n", word - words);
            return;
        }
        has_dashes |= strcmp(*word, "--") == 0;
        const struct clt_option *flag = is_flag ? clt_command_find_flag(command, *word) : NULL;
        awaits_value = flag && clt_option_needs_value(flag) && !strchr(*word, '=') ? flag : NULL;
    }

    const char *equals = strchr(*word, '=');
    if (awaits_value)
        complete_value(awaits_value, *word);
    else if (has_dashes || **word != '-')
        complete_operand(command, word == words);
    else if (equals)
        complete_value(clt_command_find_flag(command, *word), equals + 1);
    else
        complete_flag(command);
}
