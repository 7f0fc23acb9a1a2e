/* A suppression file: rules that hide findings, and which of them have matched so far. */
#ifndef CLT_REPORT_SUPPRESSIONS_SUPPRESSIONS_H
#define CLT_REPORT_SUPPRESSIONS_SUPPRESSIONS_H

#include "report/suppressions/parse.h"
#include "report/suppressions/rulings.h"

#define CLT_SUPPRESSIONS_MAX_SIZE (16 << 20)

/* Matching fills the caches and marks the rules that these point to, also through a const one. */
struct clt_suppressions {
    char *name;
    struct clt_rule_list list;
    struct clt_patterns *patterns;
    struct clt_stack_rules *stacks;
};

/* These return NULL with a message, to free, in `*error`. It names the file and the line. */
struct clt_suppressions *clt_suppressions_load(const char *path, char **error);
struct clt_suppressions *clt_suppressions_parse(const char *name, const char *text, size_t size,
                                                char **error);
void clt_suppressions_free(struct clt_suppressions *suppressions);

/* Whether some rule names the finding, whatever its limits. `suppressions` may be NULL. */
bool clt_suppressions_match(const struct clt_suppressions *suppressions,
                            const struct clt_report_finding *finding);

/*
 * Judges findings that share the rules' limits, and marks the rules that match as used. A rule
 * hides all that it matches, or nothing: which objects are the new ones cannot be told.
 */
void clt_suppressions_judge(const struct clt_suppressions *suppressions, struct clt_ruling *rulings,
                            size_t count);

#endif
