/* Words for each change, and the JSON of a diff. */
#include "report/formats/diff_write.h"

#include <inttypes.h>

#include "report/fingerprint.h"
#include "report/formats/json_value.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/names.h"

void clt_print_change_headline(FILE *out, const struct clt_change *change)
{
    const struct clt_report_finding *finding = change->finding;
    struct clt_amount before = change->before, after = change->after;
    bool counts_times = clt_finding_traits[finding->id].counts != CLT_COUNTS_OBJECTS;
    const char *noun = counts_times ? "time" : clt_kind_noun(finding->kind);
    fprintf(out, "%c%s", after.count < before.count ? '-' : '+',
            clt_count_words(clt_distance(before.count, after.count), noun).text);
    if (before.bytes != after.bytes)
        fprintf(out, " (%c%s)", after.bytes < before.bytes ? '-' : '+',
                clt_size_words(clt_distance(before.bytes, after.bytes)).text);
    fprintf(out, ", from %" PRIu64 " to %" PRIu64, before.count, after.count);
    if (after.kept_alive_bytes > before.kept_alive_bytes)
        fprintf(out, ", keeping %s more alive",
                clt_size_words(after.kept_alive_bytes - before.kept_alive_bytes).text);
    if (change->is_new_error && before.excused > 0 && !clt_finding_is_reachable(finding))
        fputs(", no longer found reachable", out);
    fputs(change->is_new_error ? " (a new error)" : "", out);
}

void clt_print_change(const struct clt_printer *printer, const struct clt_change *change)
{
    FILE *out = printer->out;
    const struct clt_report_finding *finding = change->finding;
    enum clt_colour colour = clt_change_grew(change) ? CLT_COLOUR_NOTE : CLT_COLOUR_GOOD;
    clt_printer_label(printer, 0, change->is_new_error ? CLT_COLOUR_ERROR : colour,
                      clt_id_name(finding->id));
    clt_print_change_headline(out, change);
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

void clt_print_diff(const struct clt_printer *printer, const struct clt_diff *diff)
{
    if (printer->flags & CLT_TEXT_QUIET && diff->new_errors == 0)
        return;
    for (size_t index = 0; index < diff->count; index++)
        clt_print_change(printer, &diff->changes[index]);
    clt_print_suppression_notes(printer);
    clt_print_warnings(printer);
    clt_printer_label(printer, 0, diff->new_errors ? CLT_COLOUR_ERROR : CLT_COLOUR_GOOD, "SUMMARY");
    fprintf(printer->out, "%s grew, %zu shrank, %s\n", clt_count_words(diff->grown, "site").text,
            diff->count - diff->grown, clt_count_words(diff->new_errors, "new error").text);
}

static json_t *amount_json(struct clt_amount amount)
{
    return json_pack("{so so}", "count", clt_json_count(amount.count), "bytes",
                     clt_json_count(amount.bytes));
}

static json_t *change_json(const struct clt_change *change, const struct clt_table *fingerprints)
{
    json_t *object =
        clt_json_finding_head(change->finding, clt_fingerprint_of(fingerprints, change->finding));
    clt_json_put(object, "new_error", json_boolean(change->is_new_error));
    clt_json_put(object, "before", amount_json(change->before));
    clt_json_put(object, "after", amount_json(change->after));
    clt_json_put(object, "stack", clt_json_stack(clt_finding_stack(change->finding)));
    return object;
}

void clt_diff_write_json(const struct clt_diff *diff, FILE *out)
{
    struct clt_table fingerprints = {0};
    clt_fingerprints_add(&fingerprints, diff->older);
    clt_fingerprints_add(&fingerprints, diff->newer);
    fputs("{\"format\": \"cltrack-diff\", \"version\": 1,\n \"changes\": [", out);
    for (size_t index = 0; index < diff->count; index++)
        clt_json_print_item(change_json(&diff->changes[index], &fingerprints), index, out);
    fprintf(out, "],\n \"summary\": {\"grew\": %zu, \"shrank\": %zu, \"new_errors\": %zu}}\n",
            diff->grown, diff->count - diff->grown, diff->new_errors);
    clt_table_clear(&fingerprints);
}
