/* Lists of rules, and what follows from the words before a rule's colon. */
#include "report/suppressions/rule.h"

#include <stdlib.h>

#include "report/support/xalloc.h"

void clt_rule_list_add(struct clt_rule_list *list, struct clt_rule *rule)
{
    CLT_APPEND(list->rules, list->count, rule);
}

static int by_line(const void *first, const void *second)
{
    const struct clt_rule *const *left = first, *const *right = second;
    return CLT_COMPARE((*left)->line, (*right)->line);
}

void clt_rule_list_unique(struct clt_rule_list *list)
{
    clt_array_sort(list->rules, list->count, sizeof *list->rules, by_line);
    size_t kept = 0;
    for (size_t index = 0; index < list->count; index++) {
        if (kept == 0 || list->rules[kept - 1] != list->rules[index])
            list->rules[kept++] = list->rules[index];
    }
    list->count = kept;
}

void clt_rule_lists_clear(struct clt_table *table)
{
    for (struct clt_rule_list *list = clt_table_first(table); list; list = clt_table_next(list))
        free(list->rules);
    clt_table_clear(table);
}

const char *clt_measure_name(unsigned measure)
{
    static const char *const names[CLT_MEASURES] = {[CLT_MEASURE_COUNT] = "count",
                                                    [CLT_MEASURE_BYTES] = "bytes",
                                                    [CLT_MEASURE_SITES] = "sites"};
    return names[measure];
}

bool clt_rule_is_limited(const struct clt_rule *rule)
{
    for (int measure = 0; measure < CLT_MEASURES; measure++) {
        if (rule->limit.of[measure] != CLT_NO_LIMIT)
            return true;
    }
    return false;
}

bool clt_rule_is_about(const struct clt_rule *rule, unsigned id, unsigned kind)
{
    return (rule->id == CLT_ANY || rule->id == (int)id) &&
           (rule->kind == CLT_ANY || rule->kind == (int)kind);
}
