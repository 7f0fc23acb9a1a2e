/* Finds the kernels of an OpenCL C source, and their arguments, without compiling it. */
#include <ctype.h>

#include "tests/driver/driver.h"

#define BLANKS " \t\r\n"

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

const char *source_next_kernel(const char *source, char *name, size_t name_size)
{
    for (const char *text = source; (text = strstr(text, "kernel"));) {
        text += strlen("kernel");
        text += strspn(text, BLANKS);
        if (strncmp(text, "void", strlen("void")) != 0)
            continue;
        text += strlen("void");
        text += strspn(text, BLANKS);
        int length = (int)strcspn(text, "(" BLANKS);
        snprintf(name, name_size, "%.*s", length, text);
        return text + length;
    }
    return NULL;
}

void source_required_size(const char *source, const char *place, size_t *sizes)
{
    const char *line = place;
    while (line > source && line[-1] != '\n')
        line--;
    char *text = strstr(line, "reqd_work_group_size(");
    if (!text || text > place)
        return;
    text = strchr(text, '(');
    for (int i = 0; i < 3; i++)
        sizes[i] = strtoul(text + 1, &text, 10);
}

static bool is_qualifier(const char *word)
{
    static const char *const qualifiers[] = {"global",   "local",     "constant",
                                             "private",  "const",     "restrict",
                                             "volatile", "read_only", "write_only"};
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        if (strcmp(word + strspn(word, "_"), qualifiers[i]) == 0)
            return true;
    return false;
}

static cl_kernel_arg_address_qualifier address_space(const char *declaration)
{
    if (!strchr(declaration, '*'))
        return strstr(declaration, "image") || strstr(declaration, "pipe ")
                   ? CL_KERNEL_ARG_ADDRESS_GLOBAL
                   : CL_KERNEL_ARG_ADDRESS_PRIVATE;
    if (strstr(declaration, "local "))
        return CL_KERNEL_ARG_ADDRESS_LOCAL;
    return strstr(declaration, "constant ") ? CL_KERNEL_ARG_ADDRESS_CONSTANT
                                            : CL_KERNEL_ARG_ADDRESS_GLOBAL;
}

/* Takes the last word as the name, and the last one before it that is no qualifier as the type. */
static void read_argument(const char *declaration, struct argument *argument)
{
    argument->space = address_space(declaration);
    argument->is_pipe = strstr(declaration, "pipe ");
    const char *suffix = strchr(declaration, '*') ? "*" : "";
    for (const char *text = declaration; *text;) {
        int length = 0;
        while (is_word_character(text[length]))
            length++;
        if (length > 0 && !is_qualifier(argument->name))
            snprintf(argument->type, sizeof argument->type, "%.30s%s", argument->name, suffix);
        if (length > 0)
            snprintf(argument->name, sizeof argument->name, "%.*s", length, text);
        text += length > 0 ? length : 1;
    }
}

cl_uint source_arguments(const char *text, struct argument **arguments)
{
    text += strspn(text, "(" BLANKS);
    char *list = duplicate(text, strlen(text) + 1);
    list[strcspn(list, ")")] = '\0';
    size_t commas = 0;
    for (const char *character = list; *character; character++)
        commas += *character == ',';
    *arguments = allocate((commas + 1) * sizeof **arguments);

    cl_uint count = 0;
    char *rest = list;
    for (char *declaration; (declaration = strsep(&rest, ","));)
        if (*declaration && strcmp(declaration, "void") != 0)
            read_argument(declaration, &(*arguments)[count++]);
    free(list);
    return count;
}
