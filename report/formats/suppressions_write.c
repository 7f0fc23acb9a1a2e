/* Generates a stack rule for each error, limited to as much as one process had. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/formats.h"
#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/names.h"
#include "report/support/xalloc.h"
#include "report/suppressions/stacks.h"

/* So many frames of a library tell its sites apart, even if its callers were cut off. */
#define TELLING_DEPTH 8

/* The findings of one clt_rule_key, under which this is in a table. */
struct draft {
    const struct clt_report_finding *first_error;
    const char *obstacle;
};

/* Escapes all that would be read back as something else. */
static void print_name(FILE *out, const char *text)
{
    for (const char *at = text; *at;) {
        size_t length = clt_printable_length(at);
        bool is_edge = at == text || at[length] == '\0';
        bool is_blank = *at == ' ' || strncmp(at, "\xc2\xa0", 2) == 0;
        bool is_syntax = (is_blank && (is_edge || fnmatch(" in?( *)", at, FNM_EXTMATCH) == 0)) ||
                         (*at == '#' && (at == text || at[-1] == ' ')) ||
                         strncmp(at, "\\x", 2) == 0 || strcmp(at, CLT_ANY_CALLERS) == 0;
        if (length && !is_syntax) {
            fwrite(at, 1, length, out);
            at += length;
        } else {
            fprintf(out, "\\x%02x", (unsigned char)*at++);
        }
    }
}

/* Whether the stack shows a library at work on its own, and not for callers that are unknown. */
static bool is_librarys_own(const struct clt_report *report, const struct clt_backtrace *stack)
{
    for (size_t index = 0; index < stack->depth; index++) {
        if (!stack->frames[index]->module)
            return false;
    }
    return clt_is_shared_library(stack->frames[stack->depth - 1]->module) &&
           (stack->depth < report->options->stack_depth || stack->depth >= TELLING_DEPTH);
}

/* Why no narrow rule can be written, or NULL. */
static const char *obstacle_of(const struct clt_report *report, const struct clt_backtrace *stack,
                               const struct clt_rule_key *key)
{
    if (!stack || stack->depth == 0)
        return "it has no stack. Run with a --stack-depth above 0";
    if (key->depth == 0 ||
        !(stack->has_user_frames || stack->has_runtime_frames || is_librarys_own(report, stack)))
        return "its stack has only code that every caller shares. Raise --stack-depth, and leave "
               "--runtime-frames on";
    return NULL;
}

/* How often a misuse recurs, and how far growth gets, depend on how long the program runs. */
static bool is_limited_by(unsigned id, enum clt_measure measure)
{
    if (clt_finding_is_held(id))
        return measure != CLT_MEASURE_SITES;
    return clt_finding_is_misuse(id) && measure == CLT_MEASURE_SITES;
}

/* The name of a call in a stored report may be any text. */
static bool is_plain_call(const char *call)
{
    return call && strlen(call) < CLT_SUPPRESSIONS_MAX_LINE / 2 &&
           fnmatch("+([[:alnum:]_])", call, FNM_EXTMATCH) == 0;
}

static void print_rule(FILE *out, const struct clt_rule_key *key,
                       const struct clt_quantity *quantity)
{
    fputs(clt_id_name(key->id), out);
    if (key->kind != CLT_NO_KIND)
        fprintf(out, " %s", clt_kind_word(key->kind));
    for (int measure = 0; measure < CLT_MEASURES; measure++) {
        if (is_limited_by(key->id, measure) && quantity->of[measure] > 0)
            fprintf(out, " %s=%s", clt_measure_name(measure),
                    clt_limit_text(measure, quantity->of[measure]).text);
    }
    fprintf(out, ": %s\n", is_plain_call(key->call) ? key->call : "*");
    for (const struct clt_step *step = key->steps; step < key->steps + key->depth; step++) {
        fputs("  < ", out);
        print_name(out, step->name);
        fputs(step->file ? CLT_STEP_FILE_MARK : "", out);
        print_name(out, step->file ? step->file : "");
        fputc('\n', out);
    }
}

static void print_origin(FILE *out, const struct clt_report_finding *finding)
{
    struct clt_strbuf line;
    clt_print_headline(clt_strbuf_open(&line), finding);
    fputs(", at ", line.out);
    clt_print_place(line.out, clt_finding_stack(finding));
    clt_strbuf_close(&line);
    fprintf(out, "# %.*s\n", CLT_SUPPRESSIONS_MAX_LINE / 2, line.text);
    free(line.text);
}

/* Notes count too, since a rule cannot tell them from the errors of its stack. */
static void add_finding(const struct clt_report *report, const struct clt_report_finding *finding,
                        struct clt_table *drafts, struct clt_sums *sums)
{
    size_t count;
    struct clt_ruling *rulings = clt_rulings_new(finding, 1, &count);
    for (size_t index = 0; index < count; index++) {
        struct clt_report_finding part = clt_ruling_part(&rulings[index]);
        struct clt_rule_key key;
        size_t size = clt_rule_key_of(&part, &key);
        struct draft *draft = clt_table_get(drafts, &key, size, sizeof *draft, NULL);
        clt_sums_add(sums, draft, &rulings[index]);
        if (finding->is_error && !draft->first_error)
            *draft = (struct draft){finding, obstacle_of(report, clt_finding_stack(&part), &key)};
    }
    free(rulings);
}

void clt_write_suppressions(const struct clt_report *report, FILE *out)
{
    struct clt_table drafts = {0};
    struct clt_sums sums = {0};
    for (size_t index = 0; index < report->finding_count; index++)
        add_finding(report, report->findings[index], &drafts, &sums);
    for (struct draft *draft = clt_table_first(&drafts); draft; draft = clt_table_next(draft)) {
        if (!draft->first_error)
            continue;
        print_origin(out, draft->first_error);
        if (draft->obstacle)
            fprintf(out, "# No rule is written, as it would hide others too: %s.\n",
                    draft->obstacle);
        else
            print_rule(out, clt_table_key(draft), clt_sum_of(&sums, draft));
        fputc('\n', out);
    }
    clt_sums_clear(&sums);
    clt_table_clear(&drafts);
}
