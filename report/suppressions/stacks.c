/* Looks rules up by the names of their steps, and then compares the rest. */
#include "report/suppressions/stacks.h"

#include <string.h>

#include "report/symbols/outline.h"

/* Longer names are cut, so that a rule's lines stay within their limit. */
#define NAME_LENGTH_MAX 4096

static const char *cut_name(const char *name)
{
    char cut[NAME_LENGTH_MAX + 1];
    if (!name)
        return NULL;
    *(char *)mempcpy(cut, name, strnlen(name, NAME_LENGTH_MAX)) = '\0';
    return clt_text_intern(cut);
}

size_t clt_rule_key_of(const struct clt_report_finding *finding, struct clt_rule_key *key)
{
    const struct clt_backtrace *stack = clt_finding_stack(finding);
    struct clt_outline outline;
    clt_outline_of(stack, &outline);
    key->id = finding->id;
    key->kind = finding->kind;
    key->call = stack ? stack->call : NULL;
    size_t depth = 0;
    for (size_t index = 0; stack && index < outline.depth; index++) {
        const struct clt_source_frame *frame = outline.frames[index];
        struct clt_step step = {cut_name(clt_outline_name(frame)),
                                frame->file ? cut_name(basename(frame->file)) : NULL};
        /* Neither the depth of a recursion nor that within a stripped library lasts. */
        bool repeats = depth > 0 && memcmp(&step, &key->steps[depth - 1], sizeof step) == 0;
        bool is_system = !stack->has_user_frames && clt_frame_origin(frame) == CLT_ORIGIN_SYSTEM;
        if (step.name && !repeats && !is_system)
            key->steps[depth++] = step;
    }
    key->depth = depth;
    return offsetof(struct clt_rule_key, steps) + depth * sizeof *key->steps;
}

static struct clt_rule_list *list_for(struct clt_table *table, const char *const *names,
                                      size_t count)
{
    return clt_table_get(table, names, count * sizeof *names, sizeof(struct clt_rule_list), NULL);
}

static struct clt_rule_list listed(const struct clt_table *table, const char *const *names,
                                   size_t count)
{
    const struct clt_rule_list *list = clt_table_find(table, names, count * sizeof *names);
    return list ? *list : (struct clt_rule_list){0};
}

static const char *rarest_name(const struct clt_stack_rules *stacks, const struct clt_step *steps,
                               size_t depth)
{
    const char *rarest = NULL;
    size_t fewest = SIZE_MAX;
    for (size_t index = 0; index < depth; index++) {
        size_t count = listed(&stacks->by_name, &steps[index].name, 1).count;
        if (count < fewest) {
            rarest = steps[index].name;
            fewest = count;
        }
    }
    return rarest;
}

void clt_stack_rules_add(struct clt_stack_rules *stacks, struct clt_rule *rule)
{
    const char *names[CLT_BACKTRACE_DEPTH_MAX];
    const char *rarest = rarest_name(stacks, rule->steps, rule->depth);
    clt_rule_list_add(list_for(&stacks->by_rarest, &rarest, 1), rule);
    for (size_t index = 0; index < rule->depth; index++) {
        names[index] = rule->steps[index].name;
        clt_rule_list_add(list_for(&stacks->by_name, &names[index], 1), rule);
    }
    clt_rule_list_add(list_for(&stacks->by_names, names, rule->depth), rule);
    stacks->has_any_callers |= rule->has_any_callers;
}

void clt_stack_rules_clear(struct clt_stack_rules *stacks)
{
    clt_rule_lists_clear(&stacks->by_names);
    clt_rule_lists_clear(&stacks->by_name);
    clt_rule_lists_clear(&stacks->by_rarest);
}

/* Whether `part` is `whole`, or that less some steps. A build without -g has no files. */
static bool is_part_of(const struct clt_step *part, size_t part_depth, const struct clt_step *whole,
                       size_t whole_depth)
{
    size_t at = 0;
    for (size_t index = 0; at < part_depth && index < whole_depth; index++) {
        const struct clt_step *left = &part[at], *right = &whole[index];
        at +=
            left->name == right->name && (!left->file || !right->file || left->file == right->file);
    }
    return at == part_depth;
}

static bool has_any_call(const struct clt_rule *rule)
{
    return strcmp(rule->pattern, "*") == 0;
}

static bool has_head(const struct clt_rule *rule, const struct clt_rule_key *key)
{
    return clt_rule_is_about(rule, key->id, key->kind) &&
           (has_any_call(rule) || (key->call && !strcmp(rule->pattern, key->call)));
}

/* A rule that was generated from a stack says more of it than any other can. */
static size_t closeness(const struct clt_rule *rule, const struct clt_rule_key *key)
{
    size_t points = (rule->id != CLT_ANY) + (rule->kind != CLT_ANY) + !has_any_call(rule) +
                    !rule->has_any_callers;
    for (size_t index = 0; index < rule->depth; index++)
        points += 1 + (rule->steps[index].file == key->steps[index].file);
    return points;
}

void clt_stack_rules_match(const struct clt_stack_rules *stacks, const struct clt_rule_key *key,
                           struct clt_rule_list *found)
{
    const char *names[CLT_BACKTRACE_DEPTH_MAX];
    size_t before = found->count, best = 0;
    for (size_t depth = 1; depth <= key->depth; depth++) {
        names[depth - 1] = key->steps[depth - 1].name;
        bool is_whole = depth == key->depth;
        if (!is_whole && !stacks->has_any_callers)
            continue;
        struct clt_rule_list list = listed(&stacks->by_names, names, depth);
        for (size_t index = 0; index < list.count; index++) {
            struct clt_rule *rule = list.rules[index];
            if (!(is_whole || rule->has_any_callers) ||
                !is_part_of(rule->steps, depth, key->steps, depth) || !has_head(rule, key))
                continue;
            /* One without a limit hides the finding whatever the others allow. */
            size_t points = clt_rule_is_limited(rule) ? closeness(rule, key) : SIZE_MAX;
            if (points > best) {
                best = points;
                found->count = before;
            }
            if (points == best)
                clt_rule_list_add(found, rule);
        }
    }
}

void clt_stack_rules_near(const struct clt_stack_rules *stacks, const struct clt_rule_key *key,
                          struct clt_rule_list *found)
{
    const struct clt_step *steps = key->steps;
    size_t depth = key->depth;
    const char *rarest = rarest_name(stacks, steps, depth);
    struct clt_rule_list longer = listed(&stacks->by_name, &rarest, 1);
    for (size_t index = 0; index < longer.count; index++) {
        struct clt_rule *rule = longer.rules[index];
        if (rule->depth > depth && is_part_of(steps, depth, rule->steps, rule->depth) &&
            has_head(rule, key))
            clt_rule_list_add(found, rule);
    }
    for (size_t step = 0; step < depth; step++) {
        struct clt_rule_list shorter = listed(&stacks->by_rarest, &steps[step].name, 1);
        for (size_t index = 0; index < shorter.count; index++) {
            struct clt_rule *rule = shorter.rules[index];
            if (rule->depth < depth && is_part_of(rule->steps, rule->depth, steps, depth) &&
                has_head(rule, key))
                clt_rule_list_add(found, rule);
        }
    }
    clt_rule_list_unique(found);
}
