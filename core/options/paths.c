/* Turns the paths in options into absolute ones, with %p, %h and %q{VAR} expanded. */
#include "core/options/parse.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "core/log.h"

/* The helpers below return NULL, or what is wrong with the path. */
static const char no_memory[] = "cannot be expanded: out of memory";

/* `*cursor` is at the q of %q{VAR}, and ends at the closing brace. */
static const char *expand_variable(FILE *out, const char **cursor)
{
    const char *brace = *cursor + 1;
    const char *end = *brace == '{' ? strchr(brace, '}') : NULL;
    if (!end || end == brace + 1)
        return "has a %q without a {VARIABLE} after it";
    char *name = strndup(brace + 1, (size_t)(end - brace - 1));
    if (!name)
        return no_memory;
    const char *value = secure_getenv(name);
    free(name);
    if (!value)
        return "names an environment variable that is not set";
    fputs(value, out);
    *cursor = end;
    return NULL;
}

static const char *expand(FILE *out, const char *pattern, long pid)
{
    const char *problem = NULL;
    struct utsname system;
    for (const char *cursor = pattern; !problem && *cursor; cursor++) {
        if (*cursor != '%' || *++cursor == '%')
            fputc(*cursor, out);
        else if (*cursor == 'p')
            fprintf(out, "%ld", pid);
        else if (*cursor == 'h')
            fputs(uname(&system) == 0 ? system.nodename : "localhost", out);
        else if (*cursor == 'q')
            problem = expand_variable(out, &cursor);
        else
            return "has a % that is not one of %p, %h, %q{VARIABLE} and %%";
    }
    return problem;
}

static const char *make_absolute(char **path, const char *directory)
{
    if (!**path)
        return "expands to nothing";
    if (**path != '/') {
        char *joined;
        if (!directory)
            return "is relative, and the current folder cannot be found";
        if (asprintf(&joined, "%s/%s", strcmp(directory, "/") == 0 ? "" : directory, *path) < 0)
            return no_memory;
        free(*path);
        *path = joined;
    }
    return strlen(*path) < PATH_MAX ? NULL : "is longer than a path can be";
}

/* Returns the path, from malloc. On failure, names the problem and returns NULL. */
static char *resolve_path(const char *name, const char *pattern, long pid, const char *directory)
{
    char *path = NULL;
    size_t length;
    FILE *out = open_memstream(&path, &length);
    const char *problem = out ? expand(out, pattern, pid) : no_memory;
    if (out && (fclose(out) != 0 || !path))
        problem = no_memory;
    if (!problem)
        problem = make_absolute(&path, directory);
    if (!problem)
        return path;
    clt_log("%s: '%.200s' %s", name, pattern, problem);
    free(path);
    return NULL;
}

/*
 * Puts `text` in the first free place, unless it is there already: a plug-in that is named twice,
 * by a flag and by the environment, is loaded once. Returns whether it was added.
 */
static bool add_once(char **strings, char *text)
{
    while (*strings && strcmp(*strings, text) != 0)
        strings++;
    if (*strings) {
        free(text);
        return false;
    }
    *strings = text;
    return true;
}

bool clt_options_resolve(struct clt_options *resolved, const struct clt_options *given, long pid,
                         const char *directory)
{
    bool good = true;
    *resolved = *given;
    resolved->observer_count = 0;
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        size_t count = clt_option_string_count(option);
        if (count == 0)
            continue;
        char **from = clt_option_field(option, given);
        char **to = memset(clt_option_field(option, resolved), 0, option->size);
        for (size_t index = 0; index < count && from[index]; index++) {
            if (option->no_path && strcmp(from[index], option->no_path) == 0)
                continue;
            char *text = clt_option_is_path(option)
                             ? resolve_path(option->name, from[index], pid, directory)
                             : strdup(from[index]);
            good &= text != NULL;
            if (text && add_once(to, text) && option->type == CLT_VALUE_PLUGIN)
                resolved->observer_count++;
        }
    }
    return good;
}
