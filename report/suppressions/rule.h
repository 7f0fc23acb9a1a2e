/* One rule of a suppression file, and the amounts that it may be limited to. */
#ifndef CLT_REPORT_SUPPRESSIONS_RULE_H
#define CLT_REPORT_SUPPRESSIONS_RULE_H

#include "report/findings.h"
#include "report/support/table.h"

#define CLT_ANY (-1)
#define CLT_NO_LIMIT INT64_MAX

enum clt_measure {
    CLT_MEASURE_COUNT,
    CLT_MEASURE_BYTES,
    CLT_MEASURE_SITES,
    CLT_MEASURES,
};

/* How much one process has of something. */
struct clt_quantity {
    uint64_t of[CLT_MEASURES];
};

/* Both are interned. `file` has no folder, and may be NULL. */
struct clt_step {
    const char *name;
    const char *file;
};

struct clt_rule {
    size_t line;
    char *text; /* its first line, for messages */
    int id;     /* or CLT_ANY */
    int kind;   /* or CLT_ANY */
    struct clt_quantity limit;

    char *pattern; /* without its anchors */
    bool at_start;
    bool at_end;

    /* A stack rule has steps, innermost first, and its pattern is the name of the call or a star.
     */
    struct clt_step *steps;
    size_t depth;
    bool has_any_callers;

    bool is_used;
};

struct clt_rule_list {
    struct clt_rule **rules;
    size_t count;
};

void clt_rule_list_add(struct clt_rule_list *list, struct clt_rule *rule);

/* Puts the rules in the file's order, each once. */
void clt_rule_list_unique(struct clt_rule_list *list);

/* Clears a table whose values are such lists. */
void clt_rule_lists_clear(struct clt_table *table);

/* The word before the equals sign of a limit. */
const char *clt_measure_name(unsigned measure);

bool clt_rule_is_limited(const struct clt_rule *rule);
bool clt_rule_is_about(const struct clt_rule *rule, unsigned id, unsigned kind);

#endif
