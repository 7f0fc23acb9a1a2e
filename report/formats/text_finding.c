/* One finding as text. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/names.h"
#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/formats/text_processes.h"
#include "report/formats/text_stack.h"
#include "report/names.h"
#include "report/support/xalloc.h"

#define KEPT_LINES_MAX 4
#define CALLERS_SHOWN 1 /* of a site that gets one line */
#define PROCESSES_LISTED_MAX 32

static void print_size(FILE *out, uint64_t bytes)
{
    if (bytes)
        fprintf(out, " (%s)", clt_size_words(bytes).text);
}

/* "a buffer", "an svm allocation". */
static void print_one(FILE *out, clt_kind kind)
{
    const char *noun = clt_kind_noun(kind);
    bool sounds_a_vowel = strchr("aeio", *noun) || kind == CLT_SVM;
    fprintf(out, "%s %s", sounds_a_vowel ? "an" : "a", noun);
}

void clt_print_rate(FILE *out, const struct clt_report_finding *finding)
{
    double rate = finding->objects_per_second;
    fprintf(out, "%.*f", rate < 1 ? 3 : rate < 100, rate);
    if (finding->bytes_per_second >= 1 && finding->bytes_per_second < (double)INT64_MAX)
        print_size(out, (uint64_t)finding->bytes_per_second);
}

static void print_call_name(FILE *out, const struct clt_backtrace *stack)
{
    clt_print_text(out, stack && stack->call ? stack->call : "a call");
}

/* Steps over `placeholder` if `*text` starts with it. */
static bool skip(const char **text, const char *placeholder)
{
    bool starts = strncmp(*text, placeholder, strlen(placeholder)) == 0;
    *text += starts ? strlen(placeholder) : 0;
    return starts;
}

void clt_print_headline(FILE *out, const struct clt_report_finding *finding)
{
    const struct clt_finding_traits *traits = &clt_finding_traits[finding->id];
    for (const char *text = traits->headline; *text;) {
        if (skip(&text, "{object}")) {
            print_one(out, finding->kind);
        } else if (skip(&text, "{expected}")) {
            print_one(out, finding->expected);
        } else if (skip(&text, "{other}")) {
            print_one(out, finding->other_kind);
        } else if (skip(&text, "{ended}")) {
            fputs(clt_kind_ended(finding->kind), out);
        } else if (skip(&text, "{objects}")) {
            fputs(clt_count_words(finding->count, clt_kind_noun(finding->kind)).text, out);
            print_size(out, finding->bytes);
        } else if (skip(&text, "{threads}")) {
            fputs(clt_count_words(finding->count, "thread").text, out);
        } else if (skip(&text, "{call}")) {
            print_call_name(out, clt_finding_stack(finding));
        } else if (skip(&text, "{error}")) {
            if (finding->error)
                fprintf(out, "%s (%d)", clt_error_name(finding->error), finding->error);
            else
                fputs("NULL", out);
        } else if (skip(&text, "{rate}")) {
            clt_print_rate(out, finding);
        } else {
            fputc(*text++, out);
        }
    }
    if (clt_finding_is_reachable(finding))
        fputs(", but still reachable", out);
    if (traits->counts == CLT_COUNTS_CALLS && finding->count > 1)
        fprintf(out, ", %" PRIu64 " times", finding->count);
    if (traits->counts == CLT_COUNTS_RUNS && finding->detail) {
        fputs(": ", out);
        clt_print_text(out, finding->detail);
    }
}

const char *clt_finding_command(const struct clt_report_finding *finding)
{
    const struct clt_backtrace *created = finding->stacks[CLT_ROLE_CREATED];
    if (finding->kind != CLT_EVENT || !created || !created->call)
        return NULL;
    int function = clt_function_find(created->call);
    return function < 0 ? NULL : clt_function_command(function);
}

static void print_call(FILE *out, const char *verb, const struct clt_backtrace *stack)
{
    fprintf(out, "  %s ", verb);
    print_call_name(out, stack);
}

static void print_stack(const struct clt_printer *printer, const char *verb,
                        const struct clt_backtrace *stack)
{
    if (!stack)
        return;
    FILE *out = printer->out;
    struct clt_stack_line lines[CLT_BACKTRACE_DEPTH_MAX];
    size_t count = clt_stack_lines(stack, lines), at = 0;
    print_call(out, verb, stack);
    /* The frames inside the user's go on the heading, so that the user's leads. */
    if (count > 0 && lines[0].folded) {
        fputs(", through ", out);
        clt_print_run(out, stack, lines[at++]);
    }
    fputc('\n', out);
    for (size_t number = 0; at < count; at++) {
        if (lines[at].folded) {
            fprintf(out, "       ... %s\n",
                    clt_count_words(lines[at].folded, "library frame").text);
            continue;
        }
        bool is_place = lines[at].index == stack->place;
        fprintf(out, "    #%zu ", number++);
        if (is_place)
            clt_printer_set_colour(printer, CLT_COLOUR_STRONG);
        clt_print_frame(out, stack, lines[at].index);
        if (is_place)
            clt_printer_set_colour(printer, CLT_COLOUR_PLAIN);
        fputc('\n', out);
    }
}

/* A line for a retaining site, unless one of the `printed` lines reads the same. */
static void print_retain(const struct clt_printer *printer, const struct clt_backtrace *stack,
                         struct clt_table *printed)
{
    if (!stack)
        return;
    const char *verb = clt_table_count(printed) ? "also retained by" : "retained by";
    if (clt_full_stacks) {
        if (clt_table_add(printed, &stack->exact_identity, sizeof stack->exact_identity))
            print_stack(printer, verb, stack);
        return;
    }
    struct clt_strbuf site;
    clt_print_site(clt_strbuf_open(&site), stack, CALLERS_SHOWN);
    clt_strbuf_close(&site);
    if (clt_table_add(printed, site.text, site.size)) {
        print_call(printer->out, verb, stack);
        if (stack->depth > 0)
            fprintf(printer->out, " at %s", site.text);
        fputc('\n', printer->out);
    }
    free(site.text);
}

static void print_role(const struct clt_printer *printer, const struct clt_report_finding *finding,
                       enum clt_role role)
{
    print_stack(printer, clt_role_heading(finding->id, role), finding->stacks[role]);
}

void clt_print_stacks(const struct clt_printer *printer, const struct clt_report_finding *finding)
{
    print_role(printer, finding, CLT_ROLE_INJECTED);
    for (enum clt_role role = 0; role < CLT_ROLE_RETAINED; role++)
        print_role(printer, finding, role);
    struct clt_table printed = {0};
    print_retain(printer, finding->stacks[CLT_ROLE_RETAINED], &printed);
    for (size_t index = 0; index < finding->retained_site_count; index++)
        print_retain(printer, finding->retained_sites[index], &printed);
    clt_table_clear(&printed);
    for (enum clt_role role = CLT_ROLE_RETAINED + 1; role < CLT_ROLE_INJECTED; role++)
        print_role(printer, finding, role);
}

static const char *list_end(size_t shown, const struct clt_report_finding *finding)
{
    return shown == CLT_EXAMPLES_MAX && finding->count > shown ? ", ...\n" : "\n";
}

static void print_examples(const struct clt_printer *printer, const char *name,
                           const struct clt_examples *examples,
                           const struct clt_report_finding *finding)
{
    if (examples->count == 0)
        return;
    FILE *out = printer->out;
    clt_printer_field(printer, name);
    for (size_t index = 0; index < examples->count; index++) {
        fputs(index ? ", \"" : "\"", out);
        clt_print_text(out, examples->texts[index]);
        fputc('"', out);
    }
    fputs(list_end(examples->count, finding), out);
}

static void print_line(const struct clt_printer *printer, const char *name, const char *text)
{
    if (!text)
        return;
    clt_printer_field(printer, name);
    clt_print_text(printer->out, text);
    fputc('\n', printer->out);
}

void clt_print_details(const struct clt_printer *printer, const struct clt_report_finding *finding)
{
    FILE *out = printer->out;
    if (clt_finding_was_scanned(finding) && finding->lost > 0 && finding->reachable > 0) {
        clt_printer_field(printer, "still reachable");
        fprintf(out, "%" PRIu64 " of them, perhaps by a stale copy of the handle\n",
                finding->reachable);
    }
    print_examples(printer, finding->names.count > 1 ? "names" : "name", &finding->names, finding);
    print_examples(printer, finding->kernels.count > 1 ? "kernels" : "kernel", &finding->kernels,
                   finding);
    if (finding->argument >= 0) {
        clt_printer_field(printer, "argument");
        fprintf(out, "%d\n", finding->argument);
    }
    print_line(printer, "command", clt_finding_command(finding));
    if (finding->handle) {
        clt_printer_field(printer, "handle");
        fprintf(out, "0x%" PRIx64, finding->handle);
        print_size(out, finding->bytes);
        fputc('\n', out);
    }
    if (finding->other_kind != CLT_NO_KIND)
        print_line(printer, "other object", clt_kind_noun(finding->other_kind));
    if (finding->region_count == 0)
        return;
    clt_printer_field(printer, finding->region_count > 1 ? "regions" : "region");
    for (size_t index = 0; index < finding->region_count; index++)
        fprintf(out, "%s%s at %" PRIu64, index ? ", " : "",
                clt_size_words(finding->regions[index].size).text, finding->regions[index].origin);
    fputs(list_end(finding->region_count, finding), out);
}

/* Lists the kinds at and below a level. Their counts only tell one from many. */
static void count_kinds(const struct clt_kept *level, uint64_t counts[], clt_kind order[],
                        size_t *kinds)
{
    for (; level; level = level->next) {
        if (counts[level->objects.kind] == 0)
            order[(*kinds)++] = level->objects.kind;
        counts[level->objects.kind] += level->objects.count > 1 ? 2 : 1;
        count_kinds(level->keeps, counts, order, kinds);
    }
}

void clt_print_kept_objects(FILE *out, const struct clt_kept *node)
{
    const struct clt_holding *objects = &node->objects;
    if (objects->count == 1)
        fprintf(out, "a released %s", clt_kind_noun(objects->kind));
    else
        fprintf(out, "%" PRIu64 " released %ss", objects->count, clt_kind_noun(objects->kind));
    if (node->name) {
        fputs(objects->count == 1 ? " \"" : " such as \"", out);
        clt_print_text(out, node->name);
        fputc('"', out);
    }
    print_size(out, objects->bytes);
}

static void print_kept(FILE *out, const char *verb, const struct clt_kept *node)
{
    const struct clt_holding *objects = &node->objects;
    fprintf(out, "  %s: ", verb);
    clt_print_kept_objects(out, node);
    fputs(" from ", out);
    clt_print_place(out, objects->created);

    uint64_t counts[CLT_KIND_COUNT + 1] = {0};
    clt_kind order[CLT_KIND_COUNT + 1];
    size_t kinds = 0;
    count_kinds(node->keeps, counts, order, &kinds);
    for (size_t index = 0; index < kinds; index++) {
        if (index == 0)
            fputs(objects->count == 1 ? ", and its " : ", and their ", out);
        else
            fputs(index + 1 == kinds ? " and " : ", ", out);
        fprintf(out, "%s%s", clt_kind_noun(order[index]), counts[order[index]] > 1 ? "s" : "");
    }
    fputc('\n', out);
}

static void print_keeps(FILE *out, const struct clt_report_finding *finding)
{
    const char *verb = clt_finding_may_keep(finding) ? "may keep alive" : "keeps alive";
    size_t sites = 0;
    uint64_t bytes_shown = 0;
    for (const struct clt_kept *node = finding->keeps; node; node = node->next) {
        if (sites++ >= KEPT_LINES_MAX)
            continue;
        print_kept(out, verb, node);
        bytes_shown += node->objects.bytes;
    }
    if (sites > KEPT_LINES_MAX)
        fprintf(out, "  %s: objects from %s\n", verb,
                clt_count_words(sites - KEPT_LINES_MAX, "more site").text);
    if (finding->kept_alive_bytes > bytes_shown)
        fprintf(out, "  %s: %s in all\n", verb, clt_size_words(finding->kept_alive_bytes).text);
}

/* The label of the headline has the pid, which is enough for one process of one host. */
static void print_processes(FILE *out, const struct clt_report *report,
                            const struct clt_report_finding *finding)
{
    size_t count = finding->process_count;
    if (count == 0 || (count == 1 && report->processes[finding->processes[0]]->rank < 0 &&
                       !clt_has_several_hosts(report)))
        return;
    fputs("  in ", out);
    clt_print_processes(out, report, finding->processes, count, PROCESSES_LISTED_MAX);
    fputc('\n', out);
}

/* What follows the headline of a leak that is still reachable, on the same line. */
static void print_briefly(FILE *out, const struct clt_report_finding *finding)
{
    if (finding->names.count > 0) {
        fputs(finding->count == 1 ? ", \"" : ", such as \"", out);
        clt_print_text(out, finding->names.texts[0]);
        fputc('"', out);
    }
    fputs(", from ", out);
    clt_print_site(out, clt_finding_stack(finding), CALLERS_SHOWN);
    if (finding->kept_alive_bytes)
        fprintf(out,
                clt_finding_may_keep(finding) ? ", which may keep %s alive" : ", keeping %s alive",
                clt_size_words(finding->kept_alive_bytes).text);
    fputc('\n', out);
}

void clt_print_finding(const struct clt_printer *printer, const struct clt_report_finding *finding)
{
    FILE *out = printer->out;
    const struct clt_report *report = printer->report;
    int pid = finding->process_count == 1 ? report->processes[finding->processes[0]]->pid : 0;
    clt_printer_label(printer, pid, finding->is_error ? CLT_COLOUR_ERROR : CLT_COLOUR_NOTE,
                      clt_id_name(finding->id));
    clt_print_headline(out, finding);
    fputs(finding->is_error ? "" : " (a note)", out);
    if (finding->printed && printer->flags & CLT_TEXT_AFTER_MISUSE) {
        fputs(", at ", out);
        clt_print_place(out, clt_finding_stack(finding));
        fputs(" (shown above)\n", out);
        return;
    }
    if (clt_finding_is_reachable(finding) && !clt_full_stacks) {
        print_briefly(out, finding);
        return;
    }
    fputc('\n', out);
    print_line(printer, "cause", finding->cause);
    clt_print_stacks(printer, finding);
    print_keeps(out, finding);
    clt_print_details(printer, finding);
    print_processes(out, report, finding);
    print_line(printer, "fix", clt_finding_traits[finding->id].advice);
}
