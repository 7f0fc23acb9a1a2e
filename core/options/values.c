/* The table of options, and the checking of each one's value. */
#include "core/options/parse.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/ledger/layout.h"
#include "core/log.h"

#define FIELD(name) offsetof(struct clt_options, name)
#define QUARANTINE_MAX 16777216
#define FUNCTION_NAME_MAX 127

const struct clt_option clt_option_table[] = {
    {"log-path", CLT_OPTION_OUTPUT, FIELD(log_path), "=FILE",
     "write the text report to FILE, not standard error"},
    {"json", CLT_OPTION_OUTPUT, FIELD(json), "=FILE", "write a JSON report"},
    {"html", CLT_OPTION_OUTPUT, FIELD(html), "=FILE", "write a self-contained HTML report"},
    {"quiet", CLT_OPTION_SWITCH, FIELD(quiet), "", "print nothing when there is no error"},
    {"exitcode", CLT_OPTION_EXITCODE, 0, "=N", "status for errors if the program gave 0 (23)"},
    {"on-misuse", CLT_OPTION_ON_MISUSE, 0, "=ACTION", "pass (the default), refuse or abort"},
    {"suppressions", CLT_OPTION_INPUT, FIELD(suppressions), "=FILE",
     "leave out findings that match ID:PATTERN lines"},
    {"gen-suppressions", CLT_OPTION_OUTPUT, FIELD(gen_suppressions), "=FILE",
     "write such a line for each error"},
    {"stack-depth", CLT_OPTION_DEPTH, 0, "=N", "frames kept (32); 0 turns stacks off"},
    {"strict", CLT_OPTION_SWITCH, FIELD(strict), "", "count non-portable use as an error"},
    {"observer", CLT_OPTION_OBSERVER, 0, "=PLUGIN", "load a plug-in; may be repeated"},
    {"attach", CLT_OPTION_ATTACH, 0, "=WAY", "auto, or audit for a loader opened by path"},
    {"quarantine", CLT_OPTION_QUARANTINE, 0, "[=COUNT]",
     "delay last releases, so addresses are not reused"},
    {"fail", CLT_OPTION_FAIL, 0, "=FUNCTION@N", "make the Nth call of FUNCTION fail"},
    {"fail-site", CLT_OPTION_FAIL_SITE, 0, "=HASH",
     "fail the first call at a site that sweep names"},
    {"trace", CLT_OPTION_OUTPUT, FIELD(trace), "=DIR", "record a CTF trace in DIR"},
    {"fail-alloc", CLT_OPTION_FAIL_ALLOC, 0, "=N", NULL},
    {0},
};

/* Each setter returns NULL, or what is wrong with the value. */
static const char no_memory[] = "cannot be kept: out of memory";

bool clt_option_is_named(const char *known, const char *name, size_t length)
{
    if (strlen(known) != length)
        return false;
    for (size_t index = 0; index < length; index++) {
        if (known[index] != (name[index] == '_' ? '-' : name[index]))
            return false;
    }
    return true;
}

const struct clt_option *clt_option_find(const char *name, size_t length)
{
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (clt_option_is_named(option->name, name, length))
            return option;
    }
    return NULL;
}

static bool read_number(const char *text, int base, unsigned long most, unsigned long *number)
{
    if (!isxdigit((unsigned char)*text))
        return false;
    char *end;
    errno = 0;
    unsigned long value = strtoul(text, &end, base);
    if (errno || *end || value > most)
        return false;
    *number = value;
    return true;
}

/* The index of `word` in a list that ends with NULL, or -1. */
static int find_word(const char *word, const char *const *words)
{
    for (int index = 0; words[index]; index++) {
        if (strcmp(word, words[index]) == 0)
            return index;
    }
    return -1;
}

static bool read_switch(const char *text, bool *on)
{
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on", NULL};
    int index = text ? find_word(text, words) : 1;
    if (index >= 0)
        *on = index % 2;
    return index >= 0;
}

static const char *set_path(char **field, const char *value)
{
    /* Each percent sign may be doubled. The exact limit applies once the path is expanded. */
    if (strlen(value) >= 2 * PATH_MAX)
        return "is longer than a path can be";
    char *copy = strdup(value);
    if (!copy)
        return no_memory;
    free(*field);
    *field = copy;
    return NULL;
}

static const char *add_observer(struct clt_options *options, const char *value)
{
    if (options->observer_count == CLT_OBSERVERS_MAX)
        return "is one plug-in too many; at most 16 can be loaded";
    const char *problem = set_path(&options->observers[options->observer_count], value);
    if (!problem)
        options->observer_count++;
    return problem;
}

static const char *set_quarantine(struct clt_options *options, const char *value)
{
    unsigned long count;
    bool on;
    if (value && read_number(value, 10, QUARANTINE_MAX, &count))
        options->quarantine = (unsigned)count;
    else if (read_switch(value, &on))
        options->quarantine = on ? CLT_QUARANTINE_DEFAULT : 0;
    else
        return "is not a count of objects from 0 to 16777216, on or off";
    return NULL;
}

static const char *set_fail(struct clt_options *options, const char *value)
{
    size_t length = 0;
    while (isalnum((unsigned char)value[length]) || value[length] == '_')
        length++;
    unsigned long nth;
    if (length == 0 || length > FUNCTION_NAME_MAX || value[length] != '@' ||
        !read_number(value + length + 1, 10, ULONG_MAX, &nth) || nth == 0)
        return "is not FUNCTION@N with N from 1, such as clCreateBuffer@3";
    char *function = strndup(value, length);
    if (!function)
        return no_memory;
    free(options->fail_function);
    options->fail_function = function;
    options->fail_nth = nth;
    return NULL;
}

static const char *set_value(struct clt_options *options, const struct clt_option *option,
                             const char *value)
{
    static const char *const actions[] = {"pass", "refuse", "abort", NULL};
    static const char *const ways[] = {"auto", "audit", NULL};
    unsigned long number;
    int index;

    switch (option->type) {
    case CLT_OPTION_SWITCH:
        if (!read_switch(value, (bool *)((char *)options + option->offset)))
            return "is not a switch; use 1 or 0";
        break;
    case CLT_OPTION_INPUT:
    case CLT_OPTION_OUTPUT:
        return set_path(clt_option_path(options, option), value);
    case CLT_OPTION_OBSERVER:
        return add_observer(options, value);
    case CLT_OPTION_EXITCODE:
        if (!read_number(value, 10, 255, &number))
            return "is not a status from 0 to 255";
        options->exitcode = (int)number;
        break;
    case CLT_OPTION_ON_MISUSE:
        index = find_word(value, actions);
        if (index < 0)
            return "is not an action; use pass, refuse or abort";
        options->on_misuse = (enum clt_on_misuse)index;
        break;
    case CLT_OPTION_DEPTH:
        if (!read_number(value, 10, CLT_STACK_DEPTH_MAX, &number))
            return "is not a number of frames from 0 to 256";
        options->stack_depth = (unsigned)number;
        break;
    case CLT_OPTION_ATTACH:
        index = find_word(value, ways);
        if (index < 0)
            return "is not a way to attach; use auto or audit";
        options->audit = index == 1;
        break;
    case CLT_OPTION_QUARANTINE:
        return set_quarantine(options, value);
    case CLT_OPTION_FAIL:
        return set_fail(options, value);
    case CLT_OPTION_FAIL_SITE:
        if (!read_number(value, 16, ULONG_MAX, &number))
            return "is not a site's hash of up to 16 hexadecimal digits";
        options->fail_site = number;
        break;
    case CLT_OPTION_FAIL_ALLOC:
        if (!read_number(value, 10, ULONG_MAX, &options->fail_alloc))
            return "is not a whole number";
        break;
    }
    return NULL;
}

bool clt_options_set(struct clt_options *options, const struct clt_option *option,
                     const char *value, const char *origin)
{
    if (option->syntax[0] == '=' && (!value || !*value)) {
        clt_log("%s%s needs a value after an equals sign, as in %s%s", origin, option->name,
                option->name, option->syntax);
        return false;
    }
    const char *problem = set_value(options, option, value);
    if (problem)
        clt_log("%s%s: '%.200s' %s", origin, option->name, value, problem);
    return !problem;
}

void clt_options_clear(struct clt_options *options)
{
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (option->type == CLT_OPTION_INPUT || option->type == CLT_OPTION_OUTPUT)
            free(*clt_option_path(options, option));
    }
    for (size_t index = 0; index < options->observer_count; index++)
        free(options->observers[index]);
    free(options->fail_function);
    *options = (struct clt_options)CLT_OPTIONS_DEFAULTS;
}
