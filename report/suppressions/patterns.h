/* Matches the rules that are one pattern against every frame of a finding. */
#ifndef CLT_REPORT_SUPPRESSIONS_PATTERNS_H
#define CLT_REPORT_SUPPRESSIONS_PATTERNS_H

#include "report/suppressions/rule.h"

struct clt_patterns;

struct clt_patterns *clt_patterns_new(void);
void clt_patterns_free(struct clt_patterns *patterns);

/* All rules are added before the first match. */
void clt_patterns_add(struct clt_patterns *patterns, struct clt_rule *rule);

/* Adds each rule that matches to `found`. */
void clt_patterns_match(struct clt_patterns *patterns, const struct clt_report_finding *finding,
                        struct clt_rule_list *found);

#endif
