/* Keeps an output from destroying the program, an input or another output. */
#include "cli/arguments/overwrite.h"

#include <elf.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/support/find_file.h"
#include "report/formats/text_format.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"

#define SHELL_SEPARATORS " \t\n;&|()'\""

/* A file that an option or a flag names. */
struct named_file {
    const struct clt_option *option;
    char **path;
};

struct named_files {
    struct named_file *items;
    size_t count;
};

bool clt_is_program_file(const char *path)
{
    int file = clt_file_open_regular(path);
    if (file < 0)
        return false;
    char start[SELFMAG];
    bool is_program = read(file, start, SELFMAG) == SELFMAG &&
                      (memcmp(start, ELFMAG, SELFMAG) == 0 || memcmp(start, "#!", 2) == 0);
    close(file);
    return is_program;
}

static void list_files(struct named_files *files, const struct clt_option *table,
                       const void *values)
{
    for (const struct clt_option *option = table; option->name; option++) {
        char **paths = clt_option_field(option, values);
        size_t count = clt_option_is_path(option) ? clt_option_string_count(option) : 0;
        for (size_t index = 0; index < count && paths[index]; index++) {
            struct named_file file = {option, &paths[index]};
            CLT_APPEND(files->items, files->count, file);
        }
    }
}

/* The input, or the earlier output, that `output` would replace; or NULL. */
static const struct clt_option *rival_of(const struct named_files *files,
                                         const struct named_file *output)
{
    for (const struct named_file *other = files->items; other < files->items + files->count;
         other++) {
        if ((other < output || !clt_option_is_output(other->option)) &&
            clt_file_would_replace(*output->path, *other->path))
            return other->option;
    }
    return NULL;
}

static bool replaces_existing(const char *output, const char *input)
{
    return access(input, F_OK) == 0 && clt_file_would_replace(output, input);
}

static bool replaces_program(const char *output, const char *name)
{
    char *program = clt_find_program(name);
    bool replaces = program && clt_file_would_replace(output, program);
    free(program);
    return replaces;
}

/* The word that names the file `output`, whole, as in --input=FILE, or in a script; or NULL. */
static const char *word_naming(const char *output, const char *const *words, size_t count)
{
    bool is_program = clt_is_program_file(output);
    for (size_t index = 0; index < count; index++) {
        const char *word = words[index] ? words[index] : "";
        bool is_named =
            replaces_existing(output, word) || (index == 0 && replaces_program(output, word));
        const char *equals = strchr(word, '=');
        is_named |= equals && replaces_existing(output, equals + 1);
        /* A script may mention a report to read it, but has no such reason to mention a program. */
        char *pieces = is_program ? clt_xcheck(strdup(word)) : NULL;
        for (char *rest = pieces; rest && !is_named;)
            is_named = replaces_existing(output, strsep(&rest, SHELL_SEPARATORS));
        free(pieces);
        if (is_named)
            return word;
    }
    return NULL;
}

/* `cltrack report` passes over its own result in a folder, so that it can be run again. */
static bool is_passed_over(const struct clt_command *command, const struct clt_option *flag)
{
    return command->operands == CLT_OPERANDS_FILES &&
           (!flag->commands || flag->offset == offsetof(struct clt_options, json));
}

/* Whether a command that is given `folder` reads `file`, as a report or as a part of a trace. */
static bool is_read_from(const struct clt_command *command, const char *folder, const char *file)
{
    size_t length = strlen(folder);
    if (strncmp(file, folder, length) != 0 || file[length] != '/')
        return false;
    if (command->operands != CLT_OPERANDS_FOLDER)
        return fnmatch("/*.json", file + length, FNM_PATHNAME | FNM_PERIOD | FNM_CASEFOLD) == 0;
    char *metadata = clt_xasprintf("%.*smetadata", (int)(basename(file) - file), file);
    bool is_in_trace = access(metadata, F_OK) == 0;
    free(metadata);
    return is_in_trace;
}

/* The operand that is a folder from which the command would read `output`; or NULL. */
static const char *folder_holding(const struct clt_command *command, char *const *operands,
                                  const char *output)
{
    char *file = realpath(output, NULL);
    const char *found = NULL;
    for (; file && !found && *operands; operands++) {
        char *folder = realpath(*operands, NULL);
        found = folder && is_read_from(command, folder, file) ? *operands : NULL;
        free(folder);
    }
    free(file);
    return found;
}

static const char *operand_at_risk(const struct clt_command *command, char *const *operands,
                                   const struct named_file *output)
{
    if (command->operands == CLT_OPERANDS_NONE || command->operands == CLT_OPERANDS_PID)
        return NULL;
    size_t count = 0;
    while (operands[count])
        count++;
    const char *word = word_naming(*output->path, (const char *const *)operands, count);
    if (!word && replaces_existing(*output->path, "/dev/stdin"))
        return "/dev/stdin";
    if (word || command->operands == CLT_OPERANDS_PROGRAM ||
        is_passed_over(command, output->option))
        return word;
    return folder_holding(command, operands, *output->path);
}

bool clt_outputs_are_safe(const struct clt_command *command, const struct clt_arguments *arguments)
{
    struct named_files files = {0};
    list_files(&files, clt_option_table, &arguments->options);
    if (command->flags)
        list_files(&files, command->flags->table, arguments->flags);
    bool good = true;
    for (size_t index = 0; index < files.count; index++) {
        const struct named_file *file = &files.items[index];
        if (!clt_option_is_output(file->option))
            continue;
        const struct clt_option *rival = rival_of(&files, file);
        const char *operand = operand_at_risk(command, arguments->operands, file);
        if (rival)
            clt_print_error("%s and %s both name '%s'; give each its own file", rival->name,
                            file->option->name, *file->path);
        if (operand)
            clt_print_error("%s: writing '%s' would overwrite %s '%s'; choose another path",
                            file->option->name, *file->path,
                            command->operands == CLT_OPERANDS_PROGRAM &&
                                    operand == arguments->operands[0]
                                ? "the program"
                                : "the input",
                            operand);
        good &= !rival && !operand;
    }
    free(files.items);
    return good;
}

void clt_output_make_own(char **path, int pid)
{
    if (!*path || !clt_file_would_replace(*path, *path))
        return;
    const char *extension = strrchr(basename(*path), '.');
    if (!extension)
        extension = strchr(*path, '\0');
    char *own = clt_xasprintf("%.*s.%d%s", (int)(extension - *path), *path, pid, extension);
    free(*path);
    *path = own;
}

void clt_outputs_divert(struct clt_options *options, struct clt_diversion diversion)
{
    const struct clt_report_process *process = diversion.process;
    struct named_files files = {0};
    list_files(&files, clt_option_table, options);
    for (size_t index = 0; index < files.count; index++) {
        const struct named_file *file = &files.items[index];
        if (file->option->type != CLT_VALUE_OUTPUT ||
            !(rival_of(&files, file) ||
              word_naming(*file->path, process->command, process->argument_count) ||
              (diversion.spares_programs && clt_is_program_file(*file->path))))
            continue;
        char *wanted = clt_xcheck(strdup(*file->path));
        clt_output_make_own(file->path, process->pid);
        if (diversion.explains)
            clt_print_error("%s: '%s' is a program, an input or another output, so this goes to "
                            "'%s'; choose another path",
                            file->option->name, wanted, *file->path);
        free(wanted);
    }
    free(files.items);
}
