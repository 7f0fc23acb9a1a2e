/* Loads a suppression file, and holds findings to its rules and their limits. */
#include "report/suppressions/suppressions.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "report/support/file.h"
#include "report/support/xalloc.h"
#include "report/suppressions/patterns.h"
#include "report/suppressions/stacks.h"
#include "report/suppressions/tail_calls.h"

struct clt_suppressions *clt_suppressions_parse(const char *name, const char *text, size_t size,
                                                char **error)
{
    struct clt_suppressions *suppressions = clt_xcalloc(1, sizeof *suppressions);
    suppressions->name = clt_xcheck(strdup(name));
    suppressions->patterns = clt_patterns_new();
    suppressions->stacks = clt_xcalloc(1, sizeof *suppressions->stacks);
    char *fault = clt_rules_parse(&suppressions->list, name, text, size);
    if (fault) {
        *error = fault;
        clt_suppressions_free(suppressions);
        return NULL;
    }
    for (size_t index = 0; index < suppressions->list.count; index++) {
        struct clt_rule *rule = suppressions->list.rules[index];
        if (rule->depth > 0)
            clt_stack_rules_add(suppressions->stacks, rule);
        else
            clt_patterns_add(suppressions->patterns, rule);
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
    clt_patterns_free(suppressions->patterns);
    clt_stack_rules_clear(suppressions->stacks);
    clt_rules_free(&suppressions->list);
    free(suppressions->stacks);
    free(suppressions->name);
    free(suppressions);
}

static bool has_stack_rules(const struct clt_suppressions *suppressions)
{
    return clt_table_count(&suppressions->stacks->by_names) > 0;
}

static struct clt_rule_list rules_for(const struct clt_suppressions *suppressions,
                                      const struct clt_report_finding *finding)
{
    struct clt_rule_list found = {0};
    clt_patterns_match(suppressions->patterns, finding, &found);
    if (has_stack_rules(suppressions)) {
        struct clt_rule_key key;
        clt_rule_key_of(finding, &key);
        clt_stack_rules_match(suppressions->stacks, &key, &found);
    }
    return found;
}

bool clt_suppressions_match(const struct clt_suppressions *suppressions,
                            const struct clt_report_finding *finding)
{
    if (!suppressions)
        return false;
    struct clt_rule_list found = rules_for(suppressions, finding);
    free(found.rules);
    return found.count > 0;
}

/* What a rule without limits hides takes nothing from the others. */
static void charge(struct clt_sums *sums, struct clt_ruling *ruling, struct clt_rule_list found)
{
    for (size_t index = 0; index < found.count; index++) {
        found.rules[index]->is_used = true;
        ruling->is_hidden |= !clt_rule_is_limited(found.rules[index]);
    }
    for (size_t index = 0; !ruling->is_hidden && index < found.count; index++)
        clt_sums_add(sums, found.rules[index], ruling);
}

static void check_limits(struct clt_sums *sums, struct clt_ruling *ruling,
                         struct clt_rule_list found)
{
    for (size_t index = 0; !ruling->is_hidden && index < found.count; index++) {
        ruling->exceeded = found.rules[index];
        ruling->matched = *clt_sum_of(sums, found.rules[index]);
        ruling->is_hidden = true;
        for (int measure = 0; measure < CLT_MEASURES; measure++)
            ruling->is_hidden &=
                ruling->matched.of[measure] <= found.rules[index]->limit.of[measure];
    }
}

void clt_suppressions_judge(const struct clt_suppressions *suppressions, struct clt_ruling *rulings,
                            size_t count)
{
    struct clt_sums sums = {0};
    struct clt_rule_list *found = clt_xcalloc(count, sizeof *found);
    for (size_t index = 0; index < count; index++) {
        struct clt_report_finding part = clt_ruling_part(&rulings[index]);
        found[index] = rules_for(suppressions, &part);
        charge(&sums, &rulings[index], found[index]);
    }
    for (size_t index = 0; index < count; index++) {
        check_limits(&sums, &rulings[index], found[index]);
        free(found[index].rules);
    }
    if (has_stack_rules(suppressions))
        clt_allow_for_tail_calls(suppressions->stacks, &sums, rulings, count);
    free(found);
    clt_sums_clear(&sums);
}
