/* Finds bad input before a command starts its work. */
#include "cli/arguments/validate.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments/overwrite.h"
#include "cli/support/elf_file.h"
#include "model/names.h"
#include "report/formats/output.h"
#include "report/formats/text_format.h"
#include "report/support/file.h"

#define PLUGIN_ENTRY "clt_plugin_init"

static bool read_pid(const char *text, pid_t *pid)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || value < 1 || value > INT_MAX) {
        clt_print_error("'%s' is not a pid; pgrep finds one by name", text);
        return false;
    }
    *pid = (pid_t)value;
    return true;
}

bool clt_validate_operands(const struct clt_command *command, struct clt_arguments *arguments)
{
    static const struct {
        int least;
        int most;
    } limits[] = {
        [CLT_OPERANDS_NONE] = {0, 0},        [CLT_OPERANDS_PID] = {1, 1},
        [CLT_OPERANDS_FOLDER] = {1, 1},      [CLT_OPERANDS_TWO_FILES] = {2, 2},
        [CLT_OPERANDS_FILES] = {1, INT_MAX}, [CLT_OPERANDS_PROGRAM] = {1, INT_MAX},
    };
    char **operands = arguments->operands;
    int count = 0;
    while (operands[count])
        count++;
    int most = limits[command->operands].most;
    if (count > most)
        clt_print_error("%s; '%s' is one too many", command->operand_error, operands[most]);
    else if (count >= limits[command->operands].least)
        return !count || command->operands != CLT_OPERANDS_PID ||
               read_pid(operands[0], &arguments->pid);
    else if (arguments->separate_flag)
        clt_print_error("%s; '%s' is the value of --%s", command->operand_error,
                        arguments->separate_value, arguments->separate_flag->name);
    else
        clt_print_error("%s; see 'cltrack %s%s--help'", command->operand_error,
                        command->subcommands ? "" : command->name, command->subcommands ? "" : " ");
    return false;
}

bool clt_validate_separate_value(const struct clt_option *flag, const char *word)
{
    bool is_program = clt_option_is_output(flag) && clt_is_program_file(word);
    if (is_program)
        clt_print_error("--%s needs a value before the program '%s'; to overwrite that file, write "
                        "--%s=%s",
                        flag->name, word, flag->name, word);
    return !is_program;
}

bool clt_load_suppressions(const char *path, struct clt_suppressions **suppressions)
{
    char *error = NULL;
    *suppressions = path ? clt_suppressions_load(path, &error) : NULL;
    if (!path || *suppressions)
        return true;
    clt_print_error("%s", error);
    free(error);
    return false;
}

static bool validate_output(const char *name, const char *path)
{
    if (clt_file_can_write(path))
        return true;
    clt_print_error("%s: cannot write '%s': %s; %s", name, path, strerror(errno),
                    errno == ENOENT ? "make its folder first" : "choose another path");
    return false;
}

static bool validate_input(const char *name, const char *path)
{
    if (euidaccess(path, R_OK) == 0)
        return true;
    clt_print_error("%s: cannot read '%s': %s; check the path", name, path, strerror(errno));
    return false;
}

/* The file is read and not loaded, since its constructors must run in the program only. */
static bool validate_plugin(const char *name, const char *path)
{
    struct clt_elf *file = clt_elf_open(path);
    const char *problem = NULL;
    if (!file || file->header.e_type != ET_DYN)
        problem = "is not a 64-bit shared library; build it with -shared -fPIC";
    else if (file->header.e_shnum > 0 && !clt_elf_exports(file, PLUGIN_ENTRY))
        problem = "does not export " PLUGIN_ENTRY "; define 'int " PLUGIN_ENTRY
                  "(void)', with C linkage and default visibility";
    if (problem)
        clt_print_error("%s: '%s' %s", name, path, problem);
    clt_elf_close(file);
    return !problem;
}

static bool validate_call(const char *name)
{
    int function = clt_function_find(name);
    if (function < 0)
        clt_print_error("fail: '%s' is no OpenCL function that cltrack knows; spell it as in the "
                        "headers, such as clCreateBuffer",
                        name);
    else if (!clt_function_can_fail((unsigned)function))
        clt_print_error("fail: %s has no way to return an error; choose another function", name);
    else
        return true;
    return false;
}

static bool validate_value(const struct clt_option *flag, const char *text)
{
    switch (flag->type) {
    case CLT_VALUE_CALL:
        return validate_call(text);
    case CLT_VALUE_PLUGIN:
        return validate_input(flag->name, text) && validate_plugin(flag->name, text);
    case CLT_VALUE_INPUT:
        return validate_input(flag->name, text);
    case CLT_VALUE_OUTPUT:
        return validate_output(flag->name, text);
    default: /* An output folder is checked by whoever makes it. */
        return true;
    }
}

static bool validate_table(const struct clt_option *table, const void *values)
{
    bool good = true;
    for (const struct clt_option *flag = table; flag->name; flag++) {
        for (size_t index = 0; index < clt_option_string_count(flag); index++) {
            const char *text = ((char **)clt_option_field(flag, values))[index];
            good &= !text || validate_value(flag, text);
        }
    }
    return good;
}

bool clt_validate_options(const struct clt_command *command, struct clt_arguments *arguments,
                          pid_t pid)
{
    struct clt_options *options = &arguments->options;
    char *directory = getcwd(NULL, 0);
    bool good = clt_options_resolve(options, &arguments->given, pid, directory);
    free(directory);

    good &= validate_table(clt_option_table, options);
    good &= !command->flags || validate_table(command->flags->table, arguments->flags);
    clt_report_configure(options);
    good &= clt_outputs_are_safe(command, arguments);
    /* A file that cannot be read has been named already. */
    if (options->suppressions && euidaccess(options->suppressions, R_OK) == 0)
        good &= clt_load_suppressions(options->suppressions, &arguments->suppressions);
    return good;
}
