/* Options as one string, name=value:name=value: reading it and writing it. */
#include "core/options/parse.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/log.h"

#define BLANKS " \t\r\n"
#define SEPARATORS ":," BLANKS

static bool starts_with_option(const char *text)
{
    size_t length = strcspn(text, "=" SEPARATORS);
    return text[length] == '=' && clt_option_find(text, length);
}

/*
 * A bare value ends at a colon or with its line. ASAN_OPTIONS also splits at blanks and commas;
 * here they do so only before another option, since paths hold them too.
 */
static const char *read_bare(const char *text, char *value)
{
    size_t length = 0;
    while (text[length] && !strchr(":\n", text[length]) &&
           !(strchr(SEPARATORS, text[length]) && starts_with_option(text + length + 1)))
        length++;
    const char *end = text + length;
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        length--;
    memcpy(value, text, length);
    value[length] = '\0';
    return end;
}

/* Inside quotes, a doubled quote stands for itself. Returns NULL if they are never closed. */
static const char *read_quoted(const char *text, char *value)
{
    char quote = *text++;
    for (; *text; text++) {
        if (*text == quote && *++text != quote) {
            *value = '\0';
            return text;
        }
        *value++ = *text;
    }
    return NULL;
}

/* Reads the option at `*cursor`, and moves past it. `buffer` has room for any value. */
static bool parse_one(struct clt_options *options, const char **cursor, char *buffer,
                      const char *origin)
{
    const char *name = *cursor;
    size_t length = strcspn(name, "=" SEPARATORS);
    int shown = length < 100 ? (int)length : 100;
    const char *end = name + length;
    const char *value = NULL;
    if (*end == '=') {
        end++;
        end = *end == '"' || *end == '\'' ? read_quoted(end, buffer) : read_bare(end, buffer);
        value = buffer;
    }
    if (!end || (*end && !strchr(SEPARATORS, *end))) {
        clt_log("%s%.*s: a quoted value must end with its closing quote", origin, shown, name);
        *cursor = end ? end + strcspn(end, ":") : name + strlen(name);
        return false;
    }
    *cursor = end;

    const struct clt_option *option = clt_option_find(name, length);
    if (!option) {
        clt_log("%sunknown option '%.*s'; 'cltrack --help' lists them, and a value that holds a "
                "colon needs quotes",
                origin, shown, name);
        return false;
    }
    return clt_options_set(options, option, value, origin);
}

bool clt_options_parse(struct clt_options *options, const char *text, const char *origin)
{
    if (!text)
        return true;
    char *buffer = malloc(strlen(text) + 1);
    if (!buffer) {
        clt_log("%sout of memory", origin);
        return false;
    }
    bool good = true;
    for (text += strspn(text, SEPARATORS); *text; text += strspn(text, SEPARATORS))
        good &= parse_one(options, &text, buffer, origin);
    free(buffer);
    return good;
}

static void format_path(FILE *out, const char *name, const char *path)
{
    if (!path)
        return;
    fprintf(out, "%s='", name);
    for (; *path; path++) {
        if (*path == '\'' || *path == '%')
            fputc(*path, out);
        fputc(*path, out);
    }
    fputs("':", out);
}

/* Defaults are left out, so that a descendant's own CLTRACK_OPTIONS can still change them. */
static void format_one(FILE *out, const struct clt_options *options,
                       const struct clt_option *option)
{
    static const struct clt_options defaults = CLT_OPTIONS_DEFAULTS;
    const char *name = option->name;

    switch (option->type) {
    case CLT_OPTION_SWITCH:
        if (*(const bool *)((const char *)options + option->offset))
            fprintf(out, "%s=1:", name);
        break;
    case CLT_OPTION_INPUT:
    case CLT_OPTION_OUTPUT:
        format_path(out, name, *clt_option_path(options, option));
        break;
    case CLT_OPTION_OBSERVER:
        for (size_t index = 0; index < options->observer_count; index++)
            format_path(out, name, options->observers[index]);
        break;
    case CLT_OPTION_EXITCODE:
        if (options->exitcode != defaults.exitcode)
            fprintf(out, "%s=%d:", name, options->exitcode);
        break;
    case CLT_OPTION_ON_MISUSE:
        if (options->on_misuse != defaults.on_misuse)
            fprintf(out, "%s=%s:", name,
                    options->on_misuse == CLT_MISUSE_REFUSE ? "refuse" : "abort");
        break;
    case CLT_OPTION_DEPTH:
        if (options->stack_depth != defaults.stack_depth)
            fprintf(out, "%s=%u:", name, options->stack_depth);
        break;
    case CLT_OPTION_ATTACH:
        if (options->audit)
            fprintf(out, "%s=audit:", name);
        break;
    case CLT_OPTION_QUARANTINE:
        if (options->quarantine)
            fprintf(out, "%s=%u:", name, options->quarantine);
        break;
    case CLT_OPTION_FAIL:
        if (options->fail_function)
            fprintf(out, "%s=%s@%lu:", name, options->fail_function, options->fail_nth);
        break;
    case CLT_OPTION_FAIL_SITE:
        if (options->fail_site)
            fprintf(out, "%s=%" PRIx64 ":", name, options->fail_site);
        break;
    case CLT_OPTION_FAIL_ALLOC:
        if (options->fail_alloc)
            fprintf(out, "%s=%lu:", name, options->fail_alloc);
        break;
    }
}

char *clt_options_format(const struct clt_options *resolved)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    for (const struct clt_option *option = clt_option_table; option->name; option++)
        format_one(out, resolved, option);
    bool failed = ferror(out);
    if (fclose(out) != 0 || failed) {
        free(text);
        return NULL;
    }
    return text;
}
