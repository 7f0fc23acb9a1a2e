/* Demangles and shortens the names of functions. */
#include "report/symbols/function_name.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define HAVE_DECL_BASENAME 1 /* or libiberty declares its own */
#include <libiberty/demangle.h>

#include "report/support/xalloc.h"

/* The longest list of arguments or parameters that a short name keeps. */
#define LIST_LENGTH_MAX 24

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Also 0.1's whole rule: a symbol ends at its first dot or version. */
static char *cpp_name(const char *symbol)
{
    char *plain = clt_xcheck(strndup(symbol, *symbol ? 1 + strcspn(symbol + 1, ".@") : 0));
    char *demangled = starts_with(plain, "_Z") ? cplus_demangle_v3(plain, DMGL_PARAMS) : NULL;
    if (!demangled)
        return plain;
    free(plain);
    return demangled;
}

char *clt_function_name_alias(const char *symbol, const char *name)
{
    return symbol && (!name || starts_with(symbol, "_Z")) ? cpp_name(symbol)
                                                          : clt_xcheck(strdup(name));
}

/* Whether a dot begins what a compiler adds for a copy of a function. Go's names have others. */
static bool is_copy_suffix(const char *dot)
{
    static const char *const suffixes[] = {".isra",       ".constprop", ".part",   ".cold",
                                           ".lto_priv",   ".llvm",      ".__uniq", "._omp_fn",
                                           ".localalias", ".abi0",      ".__part"};
    for (size_t index = 0; index < sizeof suffixes / sizeof *suffixes; index++) {
        if (starts_with(dot, suffixes[index]) &&
            !isalpha((unsigned char)dot[strlen(suffixes[index])]))
            return true;
    }
    return isdigit((unsigned char)dot[1]);
}

char *clt_function_name_demangle(const char *symbol, const char *name)
{
    if (!symbol)
        return clt_xcheck(strdup(name));
    /* Rust goes first, since its legacy names are also valid in C++. */
    char *rust = rust_demangle(symbol, 0);
    if (rust)
        return rust;
    if (name || !*symbol || starts_with(symbol, "_Z"))
        return clt_function_name_alias(symbol, name);
    size_t length = 1;
    while (symbol[length] && symbol[length] != '@' &&
           !(symbol[length] == '.' && is_copy_suffix(symbol + length)))
        length++;
    return clt_xcheck(strndup(symbol, length));
}

/* The length of a token whose brackets are none, such as "operator<<" or "->"; else 0. */
static size_t operator_length(const char *at)
{
    static const char word[] = "operator";
    if (starts_with(at, "->"))
        return 2;
    if (!starts_with(at, word))
        return 0;
    const char *sign = at + strlen(word);
    if (starts_with(sign, "()"))
        return strlen(word) + 2;
    return isalnum((unsigned char)*sign) || *sign == '_' ? 0 : strlen(word) + strspn(sign, "<>=-");
}

/* The bracket that closes the one at `open`, or NULL. */
static const char *closing_bracket(const char *open)
{
    size_t depth = 0;
    for (const char *at = open; *at; at++) {
        if (operator_length(at))
            at += operator_length(at) - 1;
        else if (*at == '<' || *at == '(')
            depth++;
        else if ((*at == '>' || *at == ')') && --depth == 0)
            return at;
    }
    return NULL;
}

char *clt_function_name_shorten(const char *name)
{
    char *shortened = clt_xcalloc(strlen(name) + 1, 1), *end = shortened;
    const char *parameters = strrchr(name, '(');
    /* Rust's "<Type as Trait>::method" starts with a bracket that holds no list. */
    bool may_be_type = parameters && *name != '<';
    for (const char *at = name; *at;) {
        size_t length = operator_length(at);
        if (length) {
            may_be_type = false;
        } else if (*at == ' ' && may_be_type && at < parameters) {
            end = shortened;
            at++;
            continue;
        } else if (*at == '(' || (*at == '<' && at > name)) {
            const char *close = closing_bracket(at);
            length = close ? (size_t)(close + 1 - at) : strlen(at);
            may_be_type &= *at == '<' || end == shortened || starts_with(at, "(anonymous ");
            if (close && length - 2 > LIST_LENGTH_MAX) {
                end = stpcpy(end, *at == '<' ? "<...>" : "(...)");
                at += length;
                continue;
            }
        }
        length = length ? length : 1;
        end = mempcpy(end, at, length);
        at += length;
    }
    *end = '\0';
    return shortened;
}

char *clt_function_name_bare(const char *name)
{
    const char *last = strrchr(name, ')');
    bool has_parameters = last && !last[1 + strspn(last + 1, " &constvolatile")];
    if (!has_parameters && (*name == '<' || strcspn(name, ":.") < strcspn(name, "<")))
        return clt_xcheck(strdup(name));
    const char *start = name, *end = NULL, *at = name;
    while (*at && (!has_parameters || at < last)) {
        if (operator_length(at)) {
            at += operator_length(at);
        } else if (*at == ' ' || starts_with(at, "::")) {
            at += *at == ' ' ? 1 : 2;
            start = at;
            end = NULL;
        } else if (strchr("<([", *at)) {
            end = end ? end : at;
            const char *close = *at == '[' ? strchr(at, ']') : closing_bracket(at);
            at = close ? close + 1 : strchr(at, '\0');
        } else {
            at++;
        }
    }
    end = end ? end : at;
    return clt_xcheck(end > start ? strndup(start, (size_t)(end - start)) : strdup(name));
}
