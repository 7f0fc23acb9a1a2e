/* Reads an option's value into its field, by the type that it was declared with. */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/log.h"
#include "core/options/parse.h"

#define FUNCTION_NAME_MAX 127
#define QUOTED_MAX 200
#define ADVICE_SIZE 768

bool clt_option_is_named(const struct clt_option *option, const char *name, size_t length)
{
    if (strlen(option->name) != length)
        return false;
    for (size_t index = 0; index < length; index++) {
        if (option->name[index] != (name[index] == '_' ? '-' : name[index]))
            return false;
    }
    return true;
}

unsigned long clt_option_number(const struct clt_option *option, const void *field)
{
    if (option->size == sizeof(bool))
        return *(const bool *)field;
    if (option->size == sizeof(unsigned))
        return *(const unsigned *)field;
    return *(const unsigned long *)field;
}

static void store_number(const struct clt_option *option, void *field, unsigned long number)
{
    if (option->size == sizeof(bool))
        *(bool *)field = number;
    else if (option->size == sizeof(unsigned))
        *(unsigned *)field = (unsigned)number;
    else
        *(unsigned long *)field = number;
}

void clt_option_list_words(const struct clt_option *option, const char *note, char *list,
                           size_t size)
{
    const char *const *words = option->words;
    size_t length = 0;
    for (size_t index = 0; words[index] && length < size; index++) {
        const char *separator = words[index + 1] ? ", " : " or ";
        bool is_default =
            option->type == CLT_VALUE_WORD && index == clt_option_number(option, option->initial);
        length += (size_t)snprintf(list + length, size - length, "%s%s%s", index ? separator : "",
                                   words[index], is_default ? note : "");
    }
}

static bool read_number(const char *text, int base, unsigned long *number)
{
    char *end;
    errno = 0;
    *number = strtoul(text, &end, base);
    return isxdigit((unsigned char)*text) && !errno && !*end;
}

static bool read_word(const char *const *words, const char *text, size_t length,
                      unsigned long *index)
{
    for (*index = 0; words[*index]; ++*index) {
        if (strlen(words[*index]) == length && strncasecmp(words[*index], text, length) == 0)
            return true;
    }
    return false;
}

/* Gives 0 for off, and `on` for on. */
static bool read_switch(const char *text, unsigned long on, unsigned long *number)
{
    const char *const *words = CLT_WORDS("0", "1", "false", "true", "no", "yes", "off", "on");
    unsigned long index;
    bool is_switch = read_word(words, text, strlen(text), &index);
    *number = index % 2 ? on : 0;
    return is_switch;
}

static bool read_in_range(const struct clt_option *option, const char *text, unsigned long *number)
{
    if (read_number(text, option->type == CLT_VALUE_HASH ? 16 : 10, number))
        return *number >= option->least && (!option->most || *number <= option->most);
    return option->implied && read_switch(text, option->implied, number);
}

/* On failure, `*text` is the word that is bad. */
static bool read_word_set(const struct clt_option *option, const char **text, unsigned long *set)
{
    for (*set = 0;; ++*text) {
        unsigned long index;
        size_t length = strcspn(*text, ",");
        if (!read_word(option->words, *text, length, &index))
            return false;
        *set |= 1ul << index;
        *text += length;
        if (!**text)
            return true;
    }
}

/* Each setter returns NULL, or what is wrong with the value. */

static const char *set_seconds(double *field, const char *text)
{
    char *end;
    double seconds = strtod(text, &end);
    if (*end || !isfinite(seconds) || seconds <= 0)
        return "is not a number of seconds above 0";
    *field = seconds;
    return NULL;
}

static const char *set_string(char **field, const char *text, size_t length)
{
    char *copy = strndup(text, length);
    if (!copy)
        return "cannot be kept: out of memory";
    free(*field);
    *field = copy;
    return NULL;
}

static const char *set_path(char **field, const char *text)
{
    /* Each percent sign may be doubled. The exact limit applies once the path is expanded. */
    size_t length = strlen(text);
    return length < 2 * PATH_MAX ? set_string(field, text, length) : "is longer than a path can be";
}

static const char *add_plugin(struct clt_options *options, const char *text)
{
    if (options->observer_count == CLT_OBSERVERS_MAX)
        return "is one plug-in too many; at most 16 can be loaded";
    const char *problem = set_path(&options->observers[options->observer_count], text);
    options->observer_count += !problem;
    return problem;
}

static const char *set_call(struct clt_options *options, const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    unsigned long nth;
    if (length == 0 || length > FUNCTION_NAME_MAX || text[length] != '@' ||
        !read_number(text + length + 1, 10, &nth) || nth == 0)
        return "is not FUNCTION@N with N from 1, such as clCreateBuffer@3";
    options->fail_nth = nth;
    return set_string(&options->fail_function, text, length);
}

static const char *set_value(const struct clt_option *option, void *values, const char **text)
{
    void *field = clt_option_field(option, values);
    const char *refusal = option->refusal ? option->refusal : "is not allowed";
    unsigned long number;
    switch (option->type) {
    case CLT_VALUE_SWITCH:
        if (!read_switch(*text, 1, &number))
            return "is not a switch; use 1 or 0";
        break;
    case CLT_VALUE_NUMBER:
    case CLT_VALUE_HASH:
        if (!read_in_range(option, *text, &number))
            return refusal;
        break;
    case CLT_VALUE_WORD:
        if (!read_word(option->words, *text, strlen(*text), &number))
            return refusal;
        break;
    case CLT_VALUE_WORD_SET:
        if (!read_word_set(option, text, &number))
            return refusal;
        if (option->opposite) {
            const struct clt_option *opposite =
                clt_option_find(option->opposite, strlen(option->opposite));
            void *others = clt_option_field(opposite, values);
            store_number(opposite, others, clt_option_number(opposite, others) & ~number);
            number |= clt_option_number(option, field);
        }
        break;
    case CLT_VALUE_SECONDS:
        return set_seconds(field, *text);
    case CLT_VALUE_TEXT:
        return set_string(field, *text, strlen(*text));
    case CLT_VALUE_CALL:
        return set_call(values, *text);
    case CLT_VALUE_PLUGIN:
        return add_plugin(values, *text);
    default:
        return set_path(field, *text);
    }
    store_number(option, field, number);
    return NULL;
}

bool clt_option_set(const struct clt_option *option, void *values, const char *text,
                    const char *origin)
{
    if (clt_option_needs_value(option) && (!text || !*text)) {
        clt_log("%s%s needs a value after an equals sign, as in %s%s", origin, option->name,
                option->name, option->syntax);
        return false;
    }
    /* The name alone turns an option on. */
    text = text ? text : "on";
    const char *problem = set_value(option, values, &text);
    if (!problem)
        return true;

    char advice[ADVICE_SIZE] = "";
    if (option->words)
        clt_option_list_words(option, "", stpcpy(advice, "; use "), ADVICE_SIZE - sizeof "; use ");
    else if (option->most)
        snprintf(advice, sizeof advice, " from %lu to %lu%s", option->least, option->most,
                 option->implied ? ", on or off" : "");
    size_t length = strcspn(text, option->type == CLT_VALUE_WORD_SET ? "," : "");
    clt_log("%s%s: '%.*s' %s%s", origin, option->name,
            length < QUOTED_MAX ? (int)length : QUOTED_MAX, text, problem, advice);
    return false;
}

void clt_option_reset(const struct clt_option *option, void *values)
{
    void *field = clt_option_field(option, values);
    for (size_t index = 0; index < clt_option_string_count(option); index++)
        free(((char **)field)[index]);
    memcpy(field, option->initial, option->size);
}
