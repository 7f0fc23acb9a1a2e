/* Finds a kernel's parameter list in the text of its program, without a preprocessor. */
#include "wrappers/intercept/kernels/source.h"

#include <string.h>

#include "core/alloc.h"
#include "wrappers/intercept/driver_query.h"

#define BLANKS " \t\r\n\v\f"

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

void clt_copy_declared_parameter(unsigned slot, const void *kernel, unsigned index,
                                 struct clt_line *line)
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
