/* Turns the paths in options into absolute ones, with %p, %h and %q{VAR} expanded. */
#include "core/options/parse.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "core/log.h"

struct resolver {
    long pid;
    const char *directory;
    bool good;
};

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

static char *resolve_path(struct resolver *resolver, const char *name, const char *pattern)
{
    if (!pattern)
        return NULL;
    char *path = NULL;
    size_t length;
    FILE *out = open_memstream(&path, &length);
    const char *problem = out ? expand(out, pattern, resolver->pid) : no_memory;
    if (out && (fclose(out) != 0 || !path))
        problem = no_memory;
    if (!problem)
        problem = make_absolute(&path, resolver->directory);
    if (!problem)
        return path;
    clt_log("%s: '%.200s' %s", name, pattern, problem);
    resolver->good = false;
    free(path);
    return NULL;
}

/* A plug-in that is named twice, by a flag and by the environment, is loaded once. */
static void add_observer(struct clt_options *resolved, char *path)
{
    for (size_t index = 0; index < resolved->observer_count; index++) {
        if (strcmp(resolved->observers[index], path) == 0) {
            free(path);
            return;
        }
    }
    resolved->observers[resolved->observer_count++] = path;
}

bool clt_options_resolve(struct clt_options *resolved, const struct clt_options *given, long pid,
                         const char *directory)
{
    struct resolver resolver = {.pid = pid, .directory = directory, .good = true};
    *resolved = *given;

    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (option->type != CLT_OPTION_INPUT && option->type != CLT_OPTION_OUTPUT)
            continue;
        char **path = clt_option_path(resolved, option);
        if (path == &resolved->log_path && *path && strcmp(*path, "stderr") == 0)
            *path = NULL;
        *path = resolve_path(&resolver, option->name, *path);
    }

    memset(resolved->observers, 0, sizeof resolved->observers);
    resolved->observer_count = 0;
    for (size_t index = 0; index < given->observer_count; index++) {
        char *path = resolve_path(&resolver, "observer", given->observers[index]);
        if (path)
            add_observer(resolved, path);
    }

    if (given->fail_function)
        resolved->fail_function = strdup(given->fail_function);
    return resolver.good;
}
