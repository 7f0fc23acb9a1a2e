/* Reads suppression files, and matches findings against them. */
#include "report/suppressions.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/findings.h"
#include "report/names.h"
#include "report/support/file.h"
#include "report/support/table.h"
#include "report/support/xalloc.h"

#define ANY_ID (-1)

/* A bit for each id. */
typedef uint64_t id_set;
_Static_assert(CLT_REPORT_ID_COUNT <= 64, "every id needs a bit");

struct rule {
    int id;
    bool at_start;
    bool at_end;
    bool names_position; /* it ends in a line number or an offset */
    char *pattern;       /* without its anchors */
};

struct clt_suppressions {
    struct rule *rules;
    size_t count;
    /* An interned text or frame to the bits of the ids that have a rule for it. */
    struct clt_table *verdicts;
};

/* The stars split the pattern into pieces, each found at its first place after the one before. */
static bool rule_matches(const struct rule *rule, const char *text)
{
    const char *end = text + strlen(text);
    bool anchored = rule->at_start;
    for (const char *piece = rule->pattern;; anchored = false) {
        size_t length = strcspn(piece, "*");
        bool is_last = piece[length] == '\0';
        if (length > (size_t)(end - text))
            return false;
        if (is_last && rule->at_end)
            return (!anchored || text + length == end) && memcmp(end - length, piece, length) == 0;
        const char *found = memmem(text, anchored ? length : (size_t)(end - text), piece, length);
        if (!found || is_last)
            return found != NULL;
        text = found + length;
        piece += length + 1;
    }
}

/* "file:line", or "module+0xoffset" where there is no line; to free. */
static char *position_text(const struct clt_source_frame *frame, const char *file)
{
    if (file && frame->line)
        return clt_xasprintf("%s:%" PRIu32, file, frame->line);
    return clt_xasprintf("%s+0x%" PRIx64, frame->module ? frame->module : "", frame->offset);
}

static id_set ids_matching(const struct clt_suppressions *suppressions, const char *text,
                           bool is_position)
{
    id_set ids = 0;
    for (size_t index = 0; text && index < suppressions->count; index++) {
        const struct rule *rule = &suppressions->rules[index];
        if ((rule->names_position || !is_position) && rule_matches(rule, text))
            ids |= rule->id == ANY_ID ? UINT64_MAX : UINT64_C(1) << rule->id;
    }
    return ids;
}

static id_set ids_of_text(const struct clt_suppressions *suppressions, const char *text)
{
    bool added;
    id_set *ids = clt_table_get(suppressions->verdicts, &text, sizeof text, sizeof *ids, &added);
    if (added)
        *ids = ids_matching(suppressions, text, false);
    return *ids;
}

static id_set ids_of_frame(const struct clt_suppressions *suppressions,
                           const struct clt_source_frame *frame)
{
    bool added;
    id_set *ids = clt_table_get(suppressions->verdicts, &frame, sizeof frame, sizeof *ids, &added);
    if (!added)
        return *ids;
    *ids = ids_of_text(suppressions, frame->function) | ids_of_text(suppressions, frame->alias) |
           ids_of_text(suppressions, frame->module);
    const char *files[] = {frame->file, frame->path};
    for (size_t index = 0; index < sizeof files / sizeof *files; index++) {
        char *position = position_text(frame, files[index]);
        *ids |=
            ids_of_text(suppressions, files[index]) | ids_matching(suppressions, position, true);
        free(position);
    }
    return *ids;
}

static id_set ids_of_stack(const struct clt_suppressions *suppressions,
                           const struct clt_backtrace *stack)
{
    if (!stack)
        return 0;
    id_set ids = ids_of_text(suppressions, stack->call);
    for (size_t index = 0; index < stack->depth; index++)
        ids |= ids_of_frame(suppressions, stack->frames[index]);
    return ids;
}

bool clt_suppressions_match(const struct clt_suppressions *suppressions,
                            const struct clt_report_finding *finding)
{
    if (!suppressions)
        return false;
    const struct clt_backtrace *stack = clt_finding_stack(finding);
    id_set ids = stack && stack->call ? 0 : ids_matching(suppressions, CLT_UNKNOWN_CALL, false);
    for (int role = 0; role < CLT_ROLE_COUNT; role++)
        ids |= ids_of_stack(suppressions, finding->stacks[role]);
    for (size_t index = 0; index < finding->retained_site_count; index++)
        ids |= ids_of_stack(suppressions, finding->retained_sites[index]);
    return ids >> finding->id & 1;
}

/* Cuts white space from both ends, in place. No-break spaces come with text from a web page. */
static char *trim(char *text)
{
    static const char no_break[] = "\xc2\xa0";
    while (isspace((unsigned char)*text) || strncmp(text, no_break, 2) == 0)
        text += *text == no_break[0] ? 2 : 1;
    char *end = text + strlen(text);
    while (end > text && (isspace((unsigned char)end[-1]) ||
                          (end - text >= 2 && strncmp(end - 2, no_break, 2) == 0)))
        end -= end[-1] == no_break[1] ? 2 : 1;
    *end = '\0';
    return text;
}

static bool ends_in_position(const char *pattern)
{
    const char *line = strrchr(pattern, ':');
    const char *offset = strrchr(pattern, '+');
    return (line && line[1] && line[1 + strspn(line + 1, "0123456789")] == '\0') ||
           (offset && strncmp(offset, "+0x", 3) == 0);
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

/* Returns what is wrong with the line, to free, or NULL. */
static char *parse_line(struct clt_suppressions *suppressions, char *line)
{
    line = trim(line);
    if (*line == '\0' || *line == '#')
        return NULL;
    char *colon = strchr(line, ':');
    if (!colon)
        return clt_xasprintf("\"%.40s\" has no colon; write ID:PATTERN, such as leak:make_tile",
                             line);
    *colon = '\0';
    const char *id = trim(line);
    struct rule rule = {.id = clt_name_find(id, clt_id_name, CLT_REPORT_ID_COUNT)};
    if (rule.id == ANY_ID && strcmp(id, "*") != 0)
        return unknown_id_message(id);

    const char *pattern = trim(colon + 1);
    rule.at_start = *pattern == '^';
    pattern += rule.at_start;
    size_t length = strlen(pattern);
    rule.at_end = length > 0 && pattern[length - 1] == '$';
    length -= rule.at_end;
    if (length == 0)
        return clt_xasprintf("the pattern is empty; write %s:* to match every one", id);
    rule.pattern = clt_xcheck(strndup(pattern, length));
    rule.names_position = ends_in_position(rule.pattern);
    CLT_APPEND(suppressions->rules, suppressions->count, rule);
    return NULL;
}

static char *check_and_parse_line(struct clt_suppressions *suppressions, const char *text,
                                  size_t length)
{
    if (length > CLT_SUPPRESSIONS_MAX_LINE)
        return clt_xasprintf("the line is longer than %d bytes; shorten it with *",
                             CLT_SUPPRESSIONS_MAX_LINE);
    if (memchr(text, '\0', length))
        return clt_xasprintf("the line holds a NUL byte; save the file as UTF-8 text");
    char *line = clt_xcheck(strndup(text, length));
    char *fault = parse_line(suppressions, line);
    free(line);
    return fault;
}

struct clt_suppressions *clt_suppressions_parse(const char *name, const char *text, size_t size,
                                                char **error)
{
    struct clt_suppressions *suppressions = clt_xcalloc(1, sizeof *suppressions);
    suppressions->verdicts = clt_xcalloc(1, sizeof *suppressions->verdicts);
    for (size_t at = 0, number = 1; at < size; number++) {
        /* Files joined with cat have a mark at the start of each part. */
        at += clt_byte_order_mark(text + at, size - at);
        size_t end = at;
        while (end < size && text[end] != '\n' && text[end] != '\r')
            end++;
        char *fault = check_and_parse_line(suppressions, text + at, end - at);
        if (fault) {
            *error = clt_xasprintf("%s:%zu: %s", name, number, fault);
            free(fault);
            clt_suppressions_free(suppressions);
            return NULL;
        }
        at = end + (end + 1 < size && text[end] == '\r' && text[end + 1] == '\n' ? 2 : 1);
    }
    return suppressions;
}

struct clt_suppressions *clt_suppressions_load(const char *path, char **error)
{
    size_t size;
    char *text = clt_file_read(path, CLT_SUPPRESSIONS_MAX_SIZE, &size);
    if (!text && errno == EFBIG)
        *error = clt_xasprintf("%s: a suppression file may have at most %d MiB", path,
                               CLT_SUPPRESSIONS_MAX_SIZE >> 20);
    else if (!text)
        *error = clt_xasprintf("cannot read the suppression file %s: %s", path, strerror(errno));
    struct clt_suppressions *suppressions =
        text ? clt_suppressions_parse(path, text, size, error) : NULL;
    free(text);
    return suppressions;
}

void clt_suppressions_free(struct clt_suppressions *suppressions)
{
    if (!suppressions)
        return;
    for (size_t index = 0; index < suppressions->count; index++)
        free(suppressions->rules[index].pattern);
    clt_table_clear(suppressions->verdicts);
    free(suppressions->verdicts);
    free(suppressions->rules);
    free(suppressions);
}
