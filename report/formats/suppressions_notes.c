/* Tells the user which suppressions did not work: those that were exceeded, and the unused. */
#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"

/* Further ones are listed by their lines alone, unless they look mistaken. */
#define UNUSED_SHOWN_MAX 10

static void print_label(const struct clt_printer *printer, const char *label)
{
    clt_printer_label(printer, 0, CLT_COLOUR_WARNING, label);
    clt_print_text(printer->out, printer->report->suppressions->name);
}

static void print_excess(const struct clt_printer *printer, const struct clt_excess *excess)
{
    FILE *out = printer->out;
    print_label(printer, "exceeded suppression");
    fprintf(out, ":%zu: one process has", excess->rule->line);
    const char *joint = "";
    for (int measure = 0; measure < CLT_MEASURES; measure++) {
        uint64_t found = excess->matched.of[measure], limit = excess->rule->limit.of[measure];
        if (found <= limit)
            continue;
        fprintf(out, "%s %s=%s (limit %s)", joint, clt_measure_name(measure),
                clt_limit_text(measure, found).text, clt_limit_text(measure, limit).text);
        joint = " and";
    }
    fputs(", so all of it is shown", out);
    if (excess->stack) {
        fputs(", at ", out);
        clt_print_place(out, excess->stack);
    }
    fputc('\n', out);
}

static void print_unused(const struct clt_printer *printer, const struct clt_rule *rule)
{
    FILE *out = printer->out;
    print_label(printer, "unused suppression");
    fprintf(out, ":%zu: ", rule->line);
    clt_print_text(out, rule->text);
    if (rule->depth > 0) {
        fputs(" < ", out);
        clt_print_text(out, rule->steps[0].name);
    }
    const char *mistake = clt_rule_likely_mistake(rule);
    if (mistake)
        fprintf(out, " (%s)", mistake);
    fputc('\n', out);
}

/* The lines of the unused rules from `first` on, with a range for each run of them. */
static void print_further_unused(const struct clt_printer *printer, size_t first)
{
    const struct clt_rule_list *list = &printer->report->suppressions->list;
    print_label(printer, "more unused suppressions");
    char joint = ':';
    for (size_t index = first; index < list->count; index++) {
        if (list->rules[index]->is_used)
            continue;
        fprintf(printer->out, "%c%zu", joint, list->rules[index]->line);
        joint = ',';
        size_t start = index;
        while (index + 1 < list->count && !list->rules[index + 1]->is_used)
            index++;
        if (index > start)
            fprintf(printer->out, "-%zu", list->rules[index]->line);
    }
    fputc('\n', printer->out);
}

/* A process that still runs may yet come to any rule. */
static bool has_ended(const struct clt_report *report)
{
    for (size_t index = 0; index < report->process_count; index++) {
        if (report->processes[index]->end != CLT_END_RUNNING)
            return true;
    }
    return false;
}

void clt_print_suppression_notes(const struct clt_printer *printer)
{
    const struct clt_report *report = printer->report;
    for (const struct clt_excess *excess = clt_table_first(&report->excesses); excess;
         excess = clt_table_next(excess))
        print_excess(printer, excess);
    if (!report->suppressions || !has_ended(report))
        return;
    const struct clt_rule_list *list = &report->suppressions->list;
    size_t shown = 0, further = 0;
    for (size_t index = 0; index < list->count; index++) {
        const struct clt_rule *rule = list->rules[index];
        if (rule->is_used)
            continue;
        if (shown++ < UNUSED_SHOWN_MAX || clt_rule_likely_mistake(rule))
            print_unused(printer, rule);
        else if (!further)
            further = index;
    }
    if (further)
        print_further_unused(printer, further);
}
