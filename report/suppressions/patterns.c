/*
 * Each rule is filed in a trie under one piece of its pattern, the text between two stars. So a
 * name is tried against only the rules whose piece it contains, and each name only once.
 */
#include "report/suppressions/patterns.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "report/support/table.h"
#include "report/support/xalloc.h"

#define PIECE_MAX 256

/* What patterns are matched against when a finding has no stack at all. */
#define UNKNOWN_CALL "<unknown>"

/* Links are indexes. 0 is the root, which holds the rules that are all stars, and is no link. */
struct node {
    uint32_t child;
    uint32_t sibling;
    uint32_t rules; /* one more than an index into `filed`, or 0 */
    char byte;
};

struct clt_patterns {
    struct node *nodes;
    size_t node_count;
    uint32_t first[UCHAR_MAX + 1]; /* the root's children, by their byte */
    struct clt_rule_list *filed;
    size_t filed_count;
    bool has_positions;
    struct clt_table matches; /* an interned text or frame to its struct clt_rule_list */
};

/* The stars split the pattern into pieces, each found at its first place after the one before. */
static bool rule_matches(const struct clt_rule *rule, const char *text)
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

static bool ends_in_position(const char *pattern)
{
    const char *line = strrchr(pattern, ':');
    const char *offset = strrchr(pattern, '+');
    return (line && line[1] && line[1 + strspn(line + 1, "0123456789")] == '\0') ||
           (offset && strncmp(offset, "+0x", 3) == 0);
}

/* The link to the child of `parent` with this byte, or else the empty link that it would get. */
static uint32_t *link_to(struct clt_patterns *patterns, uint32_t parent, char byte)
{
    uint32_t *link = parent ? &patterns->nodes[parent].child : &patterns->first[(uint8_t)byte];
    while (*link && patterns->nodes[*link].byte != byte)
        link = &patterns->nodes[*link].sibling;
    return link;
}

/* Adds what is missing of the way to the piece's node. The list moves when another is added. */
static struct clt_rule_list *rules_under(struct clt_patterns *patterns, const char *piece)
{
    uint32_t at = 0;
    for (size_t index = 0; index < PIECE_MAX && piece[index] && piece[index] != '*'; index++) {
        uint32_t *link = link_to(patterns, at, piece[index]);
        if (*link) {
            at = *link;
        } else {
            at = *link = (uint32_t)patterns->node_count;
            CLT_APPEND(patterns->nodes, patterns->node_count, (struct node){.byte = piece[index]});
        }
    }
    if (!patterns->nodes[at].rules) {
        CLT_APPEND(patterns->filed, patterns->filed_count, (struct clt_rule_list){0});
        patterns->nodes[at].rules = (uint32_t)patterns->filed_count;
    }
    return &patterns->filed[patterns->nodes[at].rules - 1];
}

/* Takes the piece with the fewest rules so far: one that many share would rule out nothing. */
void clt_patterns_add(struct clt_patterns *patterns, struct clt_rule *rule)
{
    const char *best = "";
    size_t fewest = SIZE_MAX;
    for (const char *piece = rule->pattern; *(piece += strspn(piece, "*"));) {
        size_t length = strcspn(piece, "*");
        size_t count = rules_under(patterns, piece)->count;
        if (count < fewest || (count == fewest && length > strcspn(best, "*"))) {
            best = piece;
            fewest = count;
        }
        piece += length;
    }
    clt_rule_list_add(rules_under(patterns, best), rule);
    patterns->has_positions |= ends_in_position(rule->pattern);
}

static void try_node(const struct clt_patterns *patterns, uint32_t at, const char *text,
                     bool is_position, struct clt_rule_list *found)
{
    uint32_t filed = patterns->nodes[at].rules;
    for (size_t index = 0; filed && index < patterns->filed[filed - 1].count; index++) {
        struct clt_rule *rule = patterns->filed[filed - 1].rules[index];
        if ((!is_position || ends_in_position(rule->pattern)) && rule_matches(rule, text))
            clt_rule_list_add(found, rule);
    }
}

static void search(struct clt_patterns *patterns, const char *text, bool is_position,
                   struct clt_rule_list *found)
{
    try_node(patterns, 0, text, is_position, found);
    for (const char *start = text; *start; start++) {
        const char *next = start;
        for (uint32_t at = 0; *next && (at = *link_to(patterns, at, *next)); next++)
            try_node(patterns, at, text, is_position, found);
    }
    clt_rule_list_unique(found);
}

static void add_all(struct clt_rule_list *found, const struct clt_rule_list *more)
{
    for (size_t index = 0; index < more->count; index++)
        clt_rule_list_add(found, more->rules[index]);
}

static void match_text(struct clt_patterns *patterns, const char *text, struct clt_rule_list *found)
{
    if (!text)
        return;
    bool added;
    struct clt_rule_list *known =
        clt_table_get(&patterns->matches, &text, sizeof text, sizeof *known, &added);
    if (added)
        search(patterns, text, false, known);
    add_all(found, known);
}

static void match_frame(struct clt_patterns *patterns, const struct clt_source_frame *frame,
                        struct clt_rule_list *found)
{
    bool added;
    struct clt_rule_list *known =
        clt_table_get(&patterns->matches, &frame, sizeof frame, sizeof *known, &added);
    const char *texts[] = {frame->function, frame->alias, frame->module, frame->file, frame->path};
    for (size_t index = 0; added && index < sizeof texts / sizeof *texts; index++)
        match_text(patterns, texts[index], known);
    const char *files[] = {frame->file, frame->path};
    for (size_t index = 0; added && patterns->has_positions && index < 2; index++) {
        char *position = position_text(frame, files[index]);
        search(patterns, position, true, known);
        free(position);
    }
    add_all(found, known);
}

static void match_stack(struct clt_patterns *patterns, const struct clt_backtrace *stack,
                        struct clt_rule_list *found)
{
    if (!stack)
        return;
    match_text(patterns, stack->call, found);
    for (size_t index = 0; index < stack->depth; index++)
        match_frame(patterns, stack->frames[index], found);
}

void clt_patterns_match(struct clt_patterns *patterns, const struct clt_report_finding *finding,
                        struct clt_rule_list *found)
{
    if (patterns->filed_count == 0)
        return;
    struct clt_rule_list all = {0};
    const struct clt_backtrace *stack = clt_finding_stack(finding);
    if (!stack || !stack->call)
        match_text(patterns, clt_text_intern(UNKNOWN_CALL), &all);
    for (int role = 0; role < CLT_ROLE_COUNT; role++)
        match_stack(patterns, finding->stacks[role], &all);
    for (size_t index = 0; index < finding->retained_site_count; index++)
        match_stack(patterns, finding->retained_sites[index], &all);
    clt_rule_list_unique(&all);
    for (size_t index = 0; index < all.count; index++) {
        if (clt_rule_is_about(all.rules[index], finding->id, finding->kind))
            clt_rule_list_add(found, all.rules[index]);
    }
    free(all.rules);
}

struct clt_patterns *clt_patterns_new(void)
{
    struct clt_patterns *patterns = clt_xcalloc(1, sizeof *patterns);
    CLT_APPEND(patterns->nodes, patterns->node_count, (struct node){0});
    return patterns;
}

void clt_patterns_free(struct clt_patterns *patterns)
{
    for (size_t index = 0; index < patterns->filed_count; index++)
        free(patterns->filed[index].rules);
    clt_rule_lists_clear(&patterns->matches);
    free(patterns->filed);
    free(patterns->nodes);
    free(patterns);
}
