/* Pairs stacks with rules: one with one, one with all its rules, or one rule with all its stacks.
 */
#include "report/suppressions/tail_calls.h"

#include <stdlib.h>

#include "report/support/xalloc.h"

/* What is not hidden of one clt_rule_key, under which this is in a table. */
struct surplus {
    const struct clt_rule *exceeded;
    struct clt_quantity quantity; /* beyond the limit of that rule */
    struct clt_rule_list near;    /* the rules that have something to spare for it */
    size_t order;
    bool is_hidden;
};

static size_t depth_of(const struct surplus *surplus)
{
    return ((const struct clt_rule_key *)clt_table_key(surplus))->depth;
}

/* Returns false if something is over its limit. */
static bool find_spare(struct clt_sums *sums, const struct clt_rule *rule,
                       struct clt_quantity *spare)
{
    const struct clt_quantity *used = clt_sum_of(sums, rule);
    bool has_some = false;
    for (int measure = 0; measure < CLT_MEASURES; measure++) {
        uint64_t limit = rule->limit.of[measure];
        if (used->of[measure] > limit)
            return false;
        spare->of[measure] = limit == CLT_NO_LIMIT ? limit : limit - used->of[measure];
        has_some |= limit != CLT_NO_LIMIT && limit > used->of[measure];
    }
    return has_some;
}

static bool fills(const struct clt_quantity *quantity, const struct clt_quantity *spare)
{
    for (int measure = 0; measure < CLT_MEASURES; measure++) {
        if (spare->of[measure] != CLT_NO_LIMIT && spare->of[measure] != quantity->of[measure])
            return false;
    }
    return true;
}

static void add_quantity(struct clt_quantity *sum, const struct clt_quantity *more)
{
    for (int measure = 0; measure < CLT_MEASURES; measure++)
        clt_tally(&sum->of[measure], more->of[measure]);
}

static void use_up(struct clt_sums *sums, struct clt_rule *rule)
{
    *clt_sum_of(sums, rule) = rule->limit;
    rule->is_used = true;
}

/* Returns false if the stack has less of something than its own rule allows. */
static bool subtract_limit(struct surplus *surplus)
{
    for (int measure = 0; surplus->exceeded && measure < CLT_MEASURES; measure++) {
        uint64_t limit = surplus->exceeded->limit.of[measure];
        if (limit != CLT_NO_LIMIT && __builtin_sub_overflow(surplus->quantity.of[measure], limit,
                                                            &surplus->quantity.of[measure]))
            return false;
    }
    return true;
}

/* Gives it to the rule nearest in depth that it fills, or to all its rules if it fills those. */
static void settle_alone(struct clt_sums *sums, struct surplus *surplus)
{
    struct clt_rule_list *near = &surplus->near;
    struct clt_quantity spare, all = {0};
    struct clt_rule *best = NULL;
    long nearest = 0;
    size_t kept = 0;
    for (size_t index = 0; index < near->count; index++) {
        struct clt_rule *rule = near->rules[index];
        if (!find_spare(sums, rule, &spare))
            continue;
        near->rules[kept++] = rule;
        add_quantity(&all, &spare);
        long distance = labs((long)rule->depth - (long)depth_of(surplus));
        if (fills(&surplus->quantity, &spare) && (!best || distance < nearest)) {
            best = rule;
            nearest = distance;
        }
    }
    near->count = kept;
    surplus->is_hidden = best || (kept > 0 && fills(&surplus->quantity, &all));
    for (size_t index = 0; surplus->is_hidden && index < kept; index++)
        use_up(sums, best ? best : near->rules[index]);
}

/* Hides those that together fill one rule. */
static void settle_together(struct clt_sums *sums, struct surplus **all, size_t count)
{
    struct clt_sums claims = {0};
    for (size_t at = 0; at < count; at++) {
        for (size_t index = 0; !all[at]->is_hidden && index < all[at]->near.count; index++)
            add_quantity(clt_sum_of(&claims, all[at]->near.rules[index]), &all[at]->quantity);
    }
    for (size_t at = 0; at < count; at++) {
        for (size_t index = 0; !all[at]->is_hidden && index < all[at]->near.count; index++) {
            struct clt_rule *rule = all[at]->near.rules[index];
            struct clt_quantity spare;
            if (find_spare(sums, rule, &spare) && fills(clt_sum_of(&claims, rule), &spare))
                all[at]->is_hidden = rule->is_used = true;
        }
    }
    clt_sums_clear(&claims);
}

/* A short stack is near to more rules, so it chooses last. */
static int by_deepest(const void *first, const void *second)
{
    const struct surplus *const *left = first, *const *right = second;
    int order = CLT_COMPARE(depth_of(*right), depth_of(*left));
    return order ? order : CLT_COMPARE((*left)->order, (*right)->order);
}

/* NULL for a ruling that tail calls have no bearing on. */
static struct surplus *surplus_of(struct clt_table *table, const struct clt_ruling *ruling)
{
    struct clt_report_finding part = clt_ruling_part(ruling);
    const struct clt_backtrace *stack = clt_finding_stack(&part);
    if (ruling->is_hidden || !stack || stack->has_runtime_frames)
        return NULL;
    struct clt_rule_key key;
    size_t size = clt_rule_key_of(&part, &key);
    return clt_table_get(table, &key, size, sizeof(struct surplus), NULL);
}

void clt_allow_for_tail_calls(const struct clt_stack_rules *stacks, struct clt_sums *sums,
                              struct clt_ruling *rulings, size_t count)
{
    struct clt_table table = {0};
    struct surplus **of_ruling = clt_xcalloc(count, sizeof *of_ruling);
    for (size_t index = 0; index < count; index++) {
        struct surplus *surplus = of_ruling[index] = surplus_of(&table, &rulings[index]);
        const struct clt_rule *exceeded = rulings[index].exceeded;
        if (surplus) {
            clt_sums_add(sums, surplus, &rulings[index]);
            surplus->exceeded = exceeded && exceeded->depth > 0 ? exceeded : NULL;
        }
    }

    struct surplus **all = NULL;
    size_t all_count = 0;
    for (struct surplus *each = clt_table_first(&table); each; each = clt_table_next(each)) {
        each->quantity = *clt_sum_of(sums, each);
        each->order = all_count;
        if (subtract_limit(each))
            clt_stack_rules_near(stacks, clt_table_key(each), &each->near);
        CLT_APPEND(all, all_count, each);
    }
    clt_array_sort(all, all_count, sizeof *all, by_deepest);
    for (size_t index = 0; index < all_count; index++)
        settle_alone(sums, all[index]);
    settle_together(sums, all, all_count);

    for (size_t index = 0; index < count; index++)
        rulings[index].is_hidden |= of_ruling[index] && of_ruling[index]->is_hidden;
    for (size_t index = 0; index < all_count; index++)
        free(all[index]->near.rules);
    free(all);
    free(of_ruling);
    clt_table_clear(&table);
}
