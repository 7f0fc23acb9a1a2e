/*
 * Reads rules. Any text after a colon is a valid pattern in the files of cltrack 0.1, so all newer
 * syntax stands where that refused it: before the colon, and on lines that start with `<`.
 *
 * A function that returns text returns a fault, to free, or NULL.
 */
#include "report/suppressions/parse.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/names.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"

#define BLANKS " \t"

static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
#define UNIT_COUNT (sizeof units / sizeof *units)

/* The bytes of the space at `text`, or 0. No-break spaces come with text from a web page. */
static size_t space_at(const char *text)
{
    return strncmp(text, "\xc2\xa0", 2) == 0 ? 2 : isspace((unsigned char)*text) != 0;
}

/* The same for the space with which the text from `start` to `end` ends. */
static size_t space_before(const char *start, const char *end)
{
    if (end - start >= 2 && space_at(end - 2) == 2)
        return 2;
    return end > start && space_at(end - 1) == 1;
}

/* Cuts white space from both ends, in place. */
static char *trim(char *text)
{
    while (space_at(text))
        text += space_at(text);
    char *end = text + strlen(text);
    while (space_before(text, end))
        end -= space_before(text, end);
    *end = '\0';
    return text;
}

/* A path may hold " #2" and a pattern with an anchor anything, so neither starts a comment. */
static void cut_comment(char *line)
{
    if (line[strlen(line) - 1] == '$')
        return;
    for (char *mark = line; (mark = strchr(mark + 1, '#'));) {
        if (space_before(line, mark) && (!mark[1] || space_at(mark + 1))) {
            *mark = '\0';
            return;
        }
    }
}

static bool is_valgrinds(const char *text)
{
    return fnmatch("@(fun|obj|src|Memcheck|match-leak-kinds):[!:]*", text, FNM_EXTMATCH) == 0;
}

const char *clt_rule_likely_mistake(const struct clt_rule *rule)
{
    const char *pattern = rule->pattern;
    if (is_valgrinds(pattern))
        return "that is Valgrind's spelling; write the name alone, as in leak:make_tile";
    if (fnmatch("[\"'`]*[\"'`]", pattern, 0) == 0)
        return "quotes are part of a pattern; leave them out";
    if (strstr(pattern, " #") || strstr(pattern, "# ") || strstr(pattern, " //"))
        return "a comment starts with a # that has a space on each side, and does not end in $";
    if (strstr(pattern, " < "))
        return "each frame of a stack takes a line of its own, which starts with <";
    if (strstr(pattern, "count=") || strstr(pattern, "bytes=") || strstr(pattern, "sites="))
        return "a limit goes before the colon, as in leak count=2:make_tile";
    if (strstr(pattern, ".*") || strchr(pattern, '\\'))
        return "a pattern is no regular expression; it has only *, ^ and $";
    return NULL;
}

static char *unknown_id_message(const char *id)
{
    char *message = clt_xasprintf("\"%.40s\" is no finding id; use *", id);
    for (unsigned known = 0; known < CLT_REPORT_ID_COUNT; known++) {
        char *longer = clt_xasprintf("%s, %s", message, clt_id_name(known));
        free(message);
        message = longer;
    }
    return message;
}

struct clt_limit_text clt_limit_text(enum clt_measure measure, uint64_t value)
{
    size_t unit = 0;
    for (; measure == CLT_MEASURE_BYTES && value && value % 1024 == 0 && unit + 1 < UNIT_COUNT;
         unit++)
        value /= 1024;
    struct clt_limit_text written;
    snprintf(written.text, sizeof written.text, "%" PRIu64 "%s", value, unit ? units[unit] : "");
    return written;
}

static char *parse_limit(struct clt_rule *rule, const char *name, const char *value)
{
    int measure = clt_name_find(name, clt_measure_name, CLT_MEASURES);
    if (measure < 0)
        return clt_xasprintf("\"%.40s\" is no limit; use count, bytes or sites", name);
    if (rule->limit.of[measure] != CLT_NO_LIMIT)
        return clt_xasprintf("%s is given twice", name);
    char *unit;
    uint64_t number = strtoull(value, &unit, 10);
    size_t unit_count = measure == CLT_MEASURE_BYTES ? UNIT_COUNT : 0;
    int shift = *unit ? -1 : 0;
    for (size_t index = 0; index < unit_count; index++) {
        if (strcasecmp(unit, units[index]) == 0)
            shift = 10 * (int)index;
    }
    if (!isdigit((unsigned char)*value) || shift < 0 || number > (uint64_t)CLT_NO_LIMIT >> shift)
        return clt_xasprintf("\"%.40s\" is no value for %s; write a whole number%s", value, name,
                             unit_count ? ", as in bytes=512 or bytes=64MiB" : "");
    rule->limit.of[measure] = number << shift;
    return NULL;
}

/* "ID [KIND] [LIMIT=VALUE]..." */
static char *parse_head(struct clt_rule *rule, char *head)
{
    const char *id = strsep(&head, BLANKS);
    rule->id = clt_name_find(id, clt_id_name, CLT_REPORT_ID_COUNT);
    if (rule->id == CLT_ANY && strcmp(id, "*") != 0)
        return unknown_id_message(id);
    char *fault = NULL;
    for (char *value; !fault && (value = strsep(&head, BLANKS));) {
        const char *word = strsep(&value, "=");
        int kind = clt_name_find(word, clt_kind_word, CLT_KIND_COUNT);
        if (value)
            fault = parse_limit(rule, word, value);
        else if (kind != CLT_ANY && rule->kind == CLT_ANY)
            rule->kind = kind;
        else if (*word)
            fault = clt_xasprintf("\"%.40s\" does not belong before the colon; write the id, one "
                                  "kind and limits, as in leak buffer count=2 bytes=64MiB",
                                  word);
    }
    return fault;
}

static char *parse_rule(struct clt_rule *rule, char *line)
{
    if (*line == '{' || is_valgrinds(line))
        return clt_xasprintf("\"%.40s\" is Valgrind's spelling, which cltrack does not read; write "
                             "ID:PATTERN, such as leak:make_tile, or use --gen-suppressions",
                             line);
    char *colon = strchr(line, ':');
    if (!colon)
        return clt_xasprintf("\"%.40s\" has no colon; write ID:PATTERN, such as leak:make_tile",
                             line);
    *colon = '\0';
    char *fault = parse_head(rule, trim(line));
    if (fault)
        return fault;

    const char *pattern = trim(colon + 1);
    rule->at_start = *pattern == '^';
    pattern += rule->at_start;
    size_t length = strlen(pattern);
    rule->at_end = length > 0 && pattern[length - 1] == '$';
    length -= rule->at_end;
    if (length == 0)
        return clt_xasprintf("the pattern is empty; write %s:* to match every one", line);
    rule->pattern = clt_xcheck(strndup(pattern, length));
    return NULL;
}

/* Interns the text, with the byte that each \xNN stands for. */
static const char *unescaped(char *text)
{
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (at[0] == '\\' && at[1] == 'x' && isxdigit((unsigned char)at[2]) &&
            isxdigit((unsigned char)at[3])) {
            *end++ = (char)strtoul((char[]){at[2], at[3], '\0'}, NULL, 16);
            at += 3;
        } else {
            *end++ = *at;
        }
    }
    *end = '\0';
    return clt_text_intern(text);
}

/* "NAME [in FILE]" */
static char *parse_step(struct clt_rule *rule, char *text)
{
    if (!rule)
        return clt_xasprintf("a frame needs a rule above it, such as leak:clCreateBuffer");
    if (rule->has_any_callers || rule->depth == CLT_BACKTRACE_DEPTH_MAX)
        return clt_xasprintf("no frame can follow the one above; end the rule there");
    if (rule->depth > 0 && strcmp(text, CLT_ANY_CALLERS) == 0) {
        rule->has_any_callers = true;
        return NULL;
    }
    struct clt_step step = {0};
    char *mark = strstr(text, CLT_STEP_FILE_MARK);
    if (mark) {
        *mark = '\0';
        step.file = unescaped(basename(trim(mark + strlen(CLT_STEP_FILE_MARK))));
    }
    step.name = strcmp(text, CLT_ANY_CALLERS) == 0 ? NULL : unescaped(trim(text));
    if (!step.name)
        return clt_xasprintf("the frame has no name; write one as in < make_tile in tiles.c");
    CLT_APPEND(rule->steps, rule->depth, step);
    return NULL;
}

static char *parse_line(struct clt_rule_list *list, char *line, size_t number)
{
    line = trim(line);
    if (*line == '\0' || *line == '#')
        return NULL;
    cut_comment(line);
    if (*line == '<')
        return parse_step(list->count ? list->rules[list->count - 1] : NULL, trim(line + 1));
    struct clt_rule *rule = clt_xcalloc(1, sizeof *rule);
    *rule = (struct clt_rule){.line = number,
                              .text = clt_xcheck(strdup(trim(line))),
                              .kind = CLT_ANY,
                              .limit = {{CLT_NO_LIMIT, CLT_NO_LIMIT, CLT_NO_LIMIT}}};
    clt_rule_list_add(list, rule);
    return parse_rule(rule, line);
}

static char *check_line(const char *text, size_t length)
{
    bool has_mark = length >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2));
    if (has_mark || (length >= 2 && !text[0] != !text[1]))
        return clt_xasprintf("the text is in UTF-16; save the file as UTF-8");
    if (length > CLT_SUPPRESSIONS_MAX_LINE)
        return clt_xasprintf("the line is longer than %d bytes; shorten it with *",
                             CLT_SUPPRESSIONS_MAX_LINE);
    if (memchr(text, '\0', length))
        return clt_xasprintf("the line holds a NUL byte; save the file as UTF-8 text");
    return NULL;
}

char *clt_rules_parse(struct clt_rule_list *list, const char *name, const char *text, size_t size)
{
    for (size_t at = 0, number = 1; at < size; number++) {
        /* Files joined with cat have a mark at the start of each part. */
        at += clt_byte_order_mark(text + at, size - at);
        size_t end = at;
        while (end < size && text[end] != '\n' && text[end] != '\r')
            end++;
        char *line = clt_xcheck(strndup(text + at, end - at));
        char *fault = check_line(text + at, end - at);
        if (!fault)
            fault = parse_line(list, line, number);
        free(line);
        if (fault) {
            char *message = clt_xasprintf("%s:%zu: %s", name, number, fault);
            free(fault);
            return message;
        }
        at = end + (end + 1 < size && text[end] == '\r' && text[end + 1] == '\n' ? 2 : 1);
    }
    return NULL;
}

void clt_rules_free(struct clt_rule_list *list)
{
    for (size_t index = 0; index < list->count; index++) {
        struct clt_rule *rule = list->rules[index];
        free(rule->text);
        free(rule->pattern);
        free(rule->steps);
        free(rule);
    }
    free(list->rules);
}
