/* Looks flags and subcommands up in a command's declaration. */
#include "cli/arguments/command.h"

#include <string.h>

static bool takes(const struct clt_command *command, const struct clt_option *option)
{
    for (const char *name = option->commands; *name; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        if (strlen(command->name) == length && strncmp(name, command->name, length) == 0)
            return true;
        name += length;
    }
    return false;
}

const struct clt_option *clt_command_next_flag(const struct clt_command *command,
                                               const struct clt_option *flag)
{
    if (flag && !flag->commands)
        return flag[1].name ? flag + 1 : NULL;
    for (flag = flag ? flag + 1 : clt_option_table; flag->name; flag++) {
        if (takes(command, flag))
            return flag;
    }
    return command->flags ? command->flags->table : NULL;
}

const struct clt_option *clt_command_find_flag(const struct clt_command *command, const char *word)
{
    if (strncmp(word, "--", 2) != 0)
        return NULL;
    const struct clt_option *flag = clt_command_next_flag(command, NULL);
    while (flag && !clt_option_is_named(flag, word + 2, strcspn(word + 2, "=")))
        flag = clt_command_next_flag(command, flag);
    return flag;
}

const struct clt_command *clt_command_find_subcommand(const struct clt_command *command,
                                                      const char *name)
{
    for (const struct clt_command *const *each = command->subcommands; name && each && *each;
         each++) {
        if (strcmp((*each)->name, name) == 0)
            return *each;
    }
    return NULL;
}
