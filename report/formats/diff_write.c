/* The changes between two reports, as text and as JSON. */
#include <inttypes.h>

#include "report/diff.h"
#include "report/findings.h"
#include "report/formats/json_value.h"
#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/names.h"

static uint64_t distance(uint64_t before, uint64_t after)
{
    return after > before ? after - before : before - after;
}

static void print_change(const struct clt_printer *printer, const struct clt_change *change)
{
    FILE *out = printer->out;
    const struct clt_report_finding *finding = change->finding;
    struct clt_amount before = change->before, after = change->after;
    enum clt_colour colour = clt_change_grew(change) ? CLT_COLOUR_NOTE : CLT_COLOUR_GOOD;
    clt_printer_label(printer, 0, change->is_new_error ? CLT_COLOUR_ERROR : colour,
                      clt_id_name(finding->id));

    bool counts_times = clt_finding_traits[finding->id].counts != CLT_COUNTS_OBJECTS;
    const char *noun = counts_times ? "time" : clt_kind_noun(finding->kind);
    fprintf(out, "%c%s", after.count < before.count ? '-' : '+',
            clt_count_words(distance(before.count, after.count), noun).text);
    if (before.bytes != after.bytes)
        fprintf(out, " (%c%s)", after.bytes < before.bytes ? '-' : '+',
                clt_size_words(distance(before.bytes, after.bytes)).text);
    fprintf(out, ", from %" PRIu64 " to %" PRIu64 "%s", before.count, after.count,
            change->is_new_error ? " (a new error)" : "");
    if (clt_change_grew(change)) {
        fputc('\n', out);
        clt_print_stacks(printer, finding);
        for (size_t index = 0; index < change->other_count; index++)
            clt_print_stacks(printer, change->others[index]);
    } else {
        fputs(", at ", out);
        clt_print_place(out, clt_finding_stack(finding));
        fputc('\n', out);
    }
}

void clt_diff_write_text(const struct clt_diff *diff, bool colour, FILE *out)
{
    struct clt_printer printer = {out, colour, 0, diff->newer};
    for (size_t index = 0; index < diff->count; index++)
        print_change(&printer, &diff->changes[index]);
    clt_print_suppression_notes(&printer);
    clt_print_warnings(&printer);
    clt_printer_label(&printer, 0, diff->new_errors ? CLT_COLOUR_ERROR : CLT_COLOUR_GOOD,
                      "SUMMARY");
    fprintf(out, "%s grew, %zu shrank, %s\n", clt_count_words(diff->grown, "site").text,
            diff->count - diff->grown, clt_count_words(diff->new_errors, "new error").text);
}

static json_t *amount_json(struct clt_amount amount)
{
    return json_pack("{so so}", "count", clt_json_count(amount.count), "bytes",
                     clt_json_count(amount.bytes));
}

static json_t *change_json(const struct clt_change *change)
{
    json_t *object = clt_json_finding_head(change->finding);
    clt_json_put(object, "new_error", json_boolean(change->is_new_error));
    clt_json_put(object, "before", amount_json(change->before));
    clt_json_put(object, "after", amount_json(change->after));
    clt_json_put(object, "stack", clt_json_stack(clt_finding_stack(change->finding)));
    return object;
}

void clt_diff_write_json(const struct clt_diff *diff, FILE *out)
{
    json_t *changes = json_array();
    for (size_t index = 0; index < diff->count; index++)
        json_array_append_new(changes, change_json(&diff->changes[index]));
    clt_json_print(json_pack("{ss si so s{so so so}}", "format", "cltrack-diff", "version", 1,
                             "changes", changes, "summary", "grew", clt_json_count(diff->grown),
                             "shrank", clt_json_count(diff->count - diff->grown), "new_errors",
                             clt_json_count(diff->new_errors)),
                   JSON_INDENT(1), out);
    fputc('\n', out);
}
