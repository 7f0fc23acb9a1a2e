/* Puts what the driver says of a parameter as OpenCL C, and reads that. */
#include "wrappers/intercept/kernels/declaration.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wrappers/intercept/driver_query.h"
#include "wrappers/intercept/kernels/source.h"

#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

enum qualifier {
    GLOBAL = 1 << 0,
    LOCAL = 1 << 1,
    PRIVATE = 1 << 2,
    PIPE = 1 << 3,
    ACCESS = 1 << 4,
    READ_ONLY = 1 << 5,
    UNSIGNED = 1 << 6,
    OTHER = 1 << 7,
};

static bool is_word(const char *text, const char *word)
{
    return strspn(text, WORD) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

/* 0 if `word` starts with none. The last word is the name, which may well be "pipe". */
static unsigned qualifier_of(const char *word)
{
    static const struct {
        const char *name;
        unsigned bits;
    } qualifiers[] = {
        {"global", GLOBAL},     {"constant", GLOBAL | READ_ONLY},
        {"local", LOCAL},       {"private", PRIVATE},
        {"pipe", PIPE},         {"read_only", ACCESS | READ_ONLY},
        {"write_only", ACCESS}, {"read_write", ACCESS},
        {"const", READ_ONLY},   {"unsigned", UNSIGNED},
        {"signed", OTHER},      {"volatile", OTHER},
    };
    if (!word[strspn(word, WORD)])
        return 0;
    word += strncmp(word, "__", 2) == 0 ? 2 : 0;
    for (size_t i = 0; i < sizeof qualifiers / sizeof *qualifiers; i++)
        if (is_word(word, qualifiers[i].name))
            return qualifiers[i].bits;
    return 0;
}

static void read_built_in(const char *type, bool is_unsigned, struct clt_declaration *declaration)
{
    static const struct {
        char name[7];
        unsigned char size;
        bool is_real;
    } scalars[] = {{"char", 1, false}, {"short", 2, false}, {"int", 4, false},  {"long", 8, false},
                   {"half", 2, true},  {"float", 4, true},  {"double", 8, true}};
    is_unsigned |= *type == 'u';
    type += *type == 'u';
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++) {
        size_t length = strlen(scalars[i].name);
        if (strncmp(type, scalars[i].name, length) != 0)
            continue;
        const char *rest = type + length;
        if (is_word(rest, "")) {
            declaration->size = scalars[i].size;
            declaration->number = scalars[i].is_real ? CLT_NUMBER_REAL
                                  : is_unsigned      ? CLT_NUMBER_UNSIGNED
                                                     : CLT_NUMBER_SIGNED;
        } else if (is_word(rest, "3")) {
            declaration->size = 4 * (size_t)scalars[i].size;
        } else if (is_word(rest, "2") || is_word(rest, "4") || is_word(rest, "8") ||
                   is_word(rest, "16")) {
            declaration->size = strtoul(rest, NULL, 10) * scalars[i].size;
        }
    }
}

static bool is_pointer(const char *type)
{
    return strpbrk(type, "*[");
}

static bool is_image(const char *type)
{
    return fnmatch("image[123]d_*", type, 0) == 0;
}

static enum clt_argument_class class_of(const char *type, unsigned qualifiers)
{
    if (qualifiers & PIPE)
        return CLT_ARGUMENT_PIPE;
    if (is_pointer(type) && qualifiers & GLOBAL)
        return CLT_ARGUMENT_BUFFER;
    if (is_pointer(type))
        return qualifiers & LOCAL ? CLT_ARGUMENT_OBJECT : CLT_ARGUMENT_UNKNOWN;
    if (is_word(type, "sampler_t"))
        return CLT_ARGUMENT_SAMPLER;
    if (is_word(type, "queue_t"))
        return CLT_ARGUMENT_QUEUE;
    if (qualifiers & PRIVATE)
        return CLT_ARGUMENT_SCALAR;
    if (is_image(type))
        return CLT_ARGUMENT_IMAGE;
    return qualifiers & (GLOBAL | LOCAL | ACCESS) ? CLT_ARGUMENT_OBJECT : CLT_ARGUMENT_UNKNOWN;
}

struct clt_declaration clt_declaration_read(const char *text, size_t length)
{
    struct clt_declaration declaration = {0};
    snprintf(declaration.text, sizeof declaration.text, "%.*s", (int)length, text);
    unsigned qualifiers = 0;
    const char *type = "";
    for (const char *word = declaration.text; *(word += strcspn(word, WORD));) {
        qualifiers |= qualifier_of(word);
        if (!*type && !qualifier_of(word))
            type = word;
        word += strspn(word, WORD);
    }
    /* The only word that is left of "unsigned n" is the name. */
    if (qualifiers & UNSIGNED && !type[strspn(type, WORD)] && !is_pointer(declaration.text))
        type = "int";
    declaration.class = class_of(type, qualifiers);
    declaration.is_local = qualifiers & LOCAL;
    declaration.is_read_only = qualifiers & READ_ONLY;
    if (declaration.class == CLT_ARGUMENT_BUFFER)
        declaration.size = sizeof(cl_mem);
    else if (declaration.class <= CLT_ARGUMENT_SCALAR && !is_pointer(type))
        read_built_in(type, qualifiers & UNSIGNED, &declaration);
    if (declaration.size && declaration.class == CLT_ARGUMENT_UNKNOWN)
        declaration.class = CLT_ARGUMENT_SCALAR;
    return declaration;
}

/* Only what the type does not imply. */
static const char *first_qualifier(cl_uint space, cl_uint access, const char *type)
{
    if (access == CL_KERNEL_ARG_ACCESS_READ_ONLY)
        return "read_only ";
    if (access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY)
        return "write_only ";
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return "local ";
    if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
        return "constant ";
    if (clt_declaration_read(type, strlen(type)).class != CLT_ARGUMENT_UNKNOWN)
        return "";
    return space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? "private " : "global ";
}

struct clt_declaration clt_declaration_from_driver(unsigned slot, const void *kernel,
                                                   unsigned index)
{
    cl_uint space = 0, access = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    char type[160] = "", name[64] = "", text[288];
    if (!clt_query_describes_parameters(slot, kernel) ||
        !clt_query_parameter(slot, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, &space,
                             sizeof space) ||
        !clt_query_parameter(slot, kernel, index, CL_KERNEL_ARG_TYPE_NAME, type, sizeof type - 1) ||
        !*type)
        return (struct clt_declaration){0};
    clt_query_parameter(slot, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, &access,
                        sizeof access);
    clt_query_parameter(slot, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, &qualifiers,
                        sizeof qualifiers);
    clt_query_parameter(slot, kernel, index, CL_KERNEL_ARG_NAME, name, sizeof name - 1);
    /* Some drivers give a pointer or a number an access qualifier. */
    if (is_pointer(type) || space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        access = CL_KERNEL_ARG_ACCESS_NONE;
    bool is_const = qualifiers & CL_KERNEL_ARG_TYPE_CONST && space == CL_KERNEL_ARG_ADDRESS_GLOBAL;
    snprintf(text, sizeof text, "%s%s%s%.*s %s%s", first_qualifier(space, access, type),
             is_const ? "const " : "", qualifiers & CL_KERNEL_ARG_TYPE_PIPE ? "pipe " : "",
             (int)strcspn(type, "*"), type, is_pointer(type) ? "*" : "", *name ? name : "_");
    return clt_declaration_read(text, strlen(text));
}

struct clt_declaration clt_declaration_of(unsigned slot, const void *kernel, unsigned index)
{
    struct clt_declaration declaration = clt_declaration_from_driver(slot, kernel, index);
    if (*declaration.text)
        return declaration;
    char text[sizeof declaration.text] = "";
    clt_copy_declared_parameter(slot, kernel, index, &(struct clt_line){text, sizeof text});
    return clt_declaration_read(text, strlen(text));
}

void clt_declaration_add(struct clt_line *line, unsigned index,
                         const struct clt_declaration *declaration)
{
    clt_line_add(line, *declaration->text ? "argument %u (%s)" : "argument %u", index,
                 declaration->text);
}

bool clt_declaration_may_be_starved(const struct clt_declaration *declaration)
{
    return !*declaration->text && clt_load(clt_ledger->gaps) & CLT_GAP_MEMORY;
}

enum clt_argument_class clt_classify_argument(const void *kernel, unsigned index)
{
    struct clt_declaration declaration =
        clt_declaration_from_driver(CLT_FIRST_DRIVER_SLOT, kernel, index);
    /* Nothing is proven of a number. */
    return clt_declaration_may_be_starved(&declaration) ? CLT_ARGUMENT_SCALAR : declaration.class;
}
