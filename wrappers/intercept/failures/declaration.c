/* Asks for a parameter's declaration or finds it in the source, and reads its type. */
#include "wrappers/intercept/failures/declaration.h"

#include <stdlib.h>
#include <string.h>

#include "core/alloc.h"
#include "observers/line.h"
#include "wrappers/intercept/driver_query.h"

#define BLANKS " \t\r\n\v\f"
#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

static bool ask_driver(unsigned slot, const void *kernel, unsigned index, struct clt_line *line)
{
    cl_kernel_arg_address_qualifier space = 0;
    char type[64] = "", name[64] = "";
    if (!clt_query_parameter(slot, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, &space,
                             sizeof space) ||
        !clt_query_parameter(slot, kernel, index, CL_KERNEL_ARG_TYPE_NAME, type, sizeof type - 1) ||
        !clt_query_parameter(slot, kernel, index, CL_KERNEL_ARG_NAME, name, sizeof name - 1) ||
        !*type || !*name)
        return false;
    char *star = strchr(type, '*');
    if (star)
        clt_line_add(line, "%s %.*s *%s",
                     space == CL_KERNEL_ARG_ADDRESS_LOCAL      ? "local"
                     : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "constant"
                                                               : "global",
                     (int)(star - type), type, name);
    else
        clt_line_add(line, "%s %s", type, name);
    return true;
}

static void blank_comments(char *source)
{
    for (char *text = source; (text = strchr(text, '/')); text++) {
        const char *end = text[1] == '/'   ? strchrnul(text, '\n')
                          : text[1] == '*' ? strstr(text + 2, "*/")
                                           : NULL;
        if (end)
            memset(text, ' ', (size_t)(end - text) + (text[1] == '*' ? 2 : 0));
    }
}

/* What follows "void NAME(", if the source has that exactly once. */
static const char *find_list(const char *source, const char *name)
{
    const char *list = NULL;
    for (const char *text = source; (text = strstr(text, "void"));) {
        text += strlen("void");
        size_t gap = strspn(text, BLANKS);
        if (!gap || strncmp(text + gap, name, strlen(name)) != 0)
            continue;
        text += gap + strlen(name);
        text += strspn(text, BLANKS);
        if (*text != '(')
            continue;
        if (list)
            return NULL;
        list = text + 1;
    }
    return list;
}

/* A macro can stand for any number of parameters, so the list must have as many as the kernel. */
static void copy_parameter(const char *list, unsigned index, unsigned count, struct clt_line *line)
{
    const char *end = list + strcspn(list, "()#\\");
    const char *start = list;
    unsigned commas = 0;
    for (const char *text = list; text < end; text++)
        if (*text == ',' && ++commas == index)
            start = text + 1;
    if (*end != ')' || commas + 1 != count || index >= count)
        return;
    for (const char *gap = ""; !strchr(",)", *(start += strspn(start, BLANKS))); gap = " ") {
        size_t length = strcspn(start, ",)" BLANKS);
        clt_line_add(line, "%s%.*s", gap, (int)length, start);
        start += length;
    }
}

static void read_source(unsigned slot, const void *kernel, unsigned index, struct clt_line *line)
{
    struct clt_query query = {slot, CLT_FN_clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS};
    cl_uint count = 0;
    clt_query_value(query, &count, sizeof count);
    query.name = CL_KERNEL_FUNCTION_NAME;
    char *name = clt_query_all(query, NULL);
    query.name = CL_KERNEL_PROGRAM;
    char *source = clt_query_all((struct clt_query){slot, CLT_FN_clGetProgramInfo,
                                                    clt_query_handle(query), CL_PROGRAM_SOURCE},
                                 NULL);
    if (name && source) {
        blank_comments(source);
        const char *list = find_list(source, name);
        if (list)
            copy_parameter(list, index, count, line);
    }
    clt_free(source);
    clt_free(name);
}

struct clt_declaration clt_declaration_of(unsigned slot, const void *kernel, unsigned index)
{
    struct clt_declaration declaration = {""};
    struct clt_line line = {declaration.text, sizeof declaration.text};
    if (!ask_driver(slot, kernel, index, &line))
        read_source(slot, kernel, index, &line);
    return declaration;
}

static bool has_qualifier(const struct clt_declaration *declaration, const char *qualifier)
{
    for (const char *text = declaration->text; *(text += strcspn(text, WORD));) {
        text += strncmp(text, "__", 2) == 0 ? 2 : 0;
        size_t length = strspn(text, WORD);
        if (length == strlen(qualifier) && strncmp(text, qualifier, length) == 0)
            return true;
        text += length;
    }
    return false;
}

bool clt_declaration_is_local(const struct clt_declaration *declaration)
{
    return has_qualifier(declaration, "local");
}

size_t clt_declaration_size(const struct clt_declaration *declaration)
{
    static const struct {
        char name[7];
        unsigned char size;
    } scalars[] = {{"char", 1},  {"short", 2}, {"half", 2},  {"int", 4},
                   {"float", 4}, {"long", 8},  {"double", 8}};
    if (has_qualifier(declaration, "global") || has_qualifier(declaration, "constant"))
        return sizeof(cl_mem);
    const char *type = declaration->text;
    type += strncmp(type, "const ", strlen("const ")) == 0 ? strlen("const ") : 0;
    type += *type == 'u';
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++) {
        size_t length = strlen(scalars[i].name);
        if (strncmp(type, scalars[i].name, length) != 0)
            continue;
        char *rest = (char *)type + length;
        size_t width = *rest == ' ' ? 1 : strtoul(rest, &rest, 10);
        /* Only the name may follow. A vector of three takes the room of four. */
        if (*rest == ' ' && !rest[1 + strspn(rest + 1, WORD)])
            return scalars[i].size * (width == 3 ? 4 : width);
    }
    return 0;
}
