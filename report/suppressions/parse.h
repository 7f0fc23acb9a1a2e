/* The syntax of suppression files. */
#ifndef CLT_REPORT_SUPPRESSIONS_PARSE_H
#define CLT_REPORT_SUPPRESSIONS_PARSE_H

#include "report/suppressions/rule.h"

#define CLT_SUPPRESSIONS_MAX_LINE 65536

/* What stands between a step's name and its file, and what stands for any callers. */
#define CLT_STEP_FILE_MARK " in "
#define CLT_ANY_CALLERS "..."

/* Adds the rules of a file's text. Returns its first fault, with `name` and line, to free; or NULL.
 */
char *clt_rules_parse(struct clt_rule_list *list, const char *name, const char *text, size_t size);
void clt_rules_free(struct clt_rule_list *list);

/* A limit as a rule has it: "3", "1000", "64MiB". */
struct clt_limit_text {
    char text[32];
};
struct clt_limit_text clt_limit_text(enum clt_measure measure, uint64_t value);

/* Why a pattern that is valid may not mean what its writer meant, or NULL. */
const char *clt_rule_likely_mistake(const struct clt_rule *rule);

#endif
