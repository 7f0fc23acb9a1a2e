/* Matches the rules that list frames against the outline of a finding's stack. */
#ifndef CLT_REPORT_SUPPRESSIONS_STACKS_H
#define CLT_REPORT_SUPPRESSIONS_STACKS_H

#include "report/suppressions/rule.h"

/* All that a stack rule can tell of a finding. Its used part has no padding, for use in tables. */
struct clt_rule_key {
    uint32_t id;
    uint32_t kind;
    const char *call; /* or NULL */
    size_t depth;
    struct clt_step steps[CLT_BACKTRACE_DEPTH_MAX];
};

/* Returns the size of the part that it used. */
size_t clt_rule_key_of(const struct clt_report_finding *finding, struct clt_rule_key *key);

/* Tables of struct clt_rule_list. All zeroes has no rule. */
struct clt_stack_rules {
    struct clt_table by_names;  /* by the names of all their steps */
    struct clt_table by_name;   /* by the name of each step */
    struct clt_table by_rarest; /* by the one name that the fewest rules had when each was added */
    bool has_any_callers;
};

void clt_stack_rules_add(struct clt_stack_rules *stacks, struct clt_rule *rule);
void clt_stack_rules_clear(struct clt_stack_rules *stacks);

/* Adds the rules that match to `found`; of several, only those that say the most. */
void clt_stack_rules_match(const struct clt_stack_rules *stacks, const struct clt_rule_key *key,
                           struct clt_rule_list *found);

/* Adds the rules that would match if either they or the stack had not lost some frames. */
void clt_stack_rules_near(const struct clt_stack_rules *stacks, const struct clt_rule_key *key,
                          struct clt_rule_list *found);

#endif
