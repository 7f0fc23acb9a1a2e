/* Options as one string, name=value:name=value: reading it and writing it. */
#include "core/options/parse.h"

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
    return clt_option_set(option, options, value, origin);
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

static void format_string(FILE *out, const struct clt_options *options,
                          const struct clt_option *option, const char *text)
{
    fprintf(out, "%s='", option->name);
    for (; *text; text++) {
        if (*text == '\'' || (*text == '%' && clt_option_is_path(option)))
            fputc(*text, out);
        fputc(*text, out);
    }
    if (option->type == CLT_VALUE_CALL)
        fprintf(out, "@%lu", options->fail_nth);
    fputs("':", out);
}

static void format_number(FILE *out, const struct clt_option *option, const void *field)
{
    unsigned long number = clt_option_number(option, field);
    fprintf(out, "%s=", option->name);
    if (option->type == CLT_VALUE_WORD) {
        fputs(option->words[number], out);
    } else if (option->type == CLT_VALUE_WORD_SET) {
        for (; number; number &= number - 1)
            fprintf(out, "%s%s", option->words[__builtin_ctzl(number)],
                    number & (number - 1) ? "," : "");
    } else {
        fprintf(out, option->type == CLT_VALUE_HASH ? "%lx" : "%lu", number);
    }
    fputc(':', out);
}

/* Defaults are left out, so that a descendant's own CLTRACK_OPTIONS can still change them. */
static void format_one(FILE *out, const struct clt_options *options,
                       const struct clt_option *option)
{
    const void *field = clt_option_field(option, options);
    size_t count = clt_option_string_count(option);
    if (count == 0 && memcmp(field, option->initial, option->size) != 0)
        format_number(out, option, field);
    for (size_t index = 0; index < count && ((char *const *)field)[index]; index++)
        format_string(out, options, option, ((char *const *)field)[index]);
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
