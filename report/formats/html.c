/* The HTML page: its markup, style and scripts, with the JSON report and source excerpts inside. */
#include <string.h>

#include "report/formats/excerpts.h"
#include "report/formats/formats.h"
#include "report/formats/json_value.h"
#include "report/formats/page.h"
#include "report/formats/text_stack.h"
#include "report/names.h"
#include "report/support/stream.h"

/* In JSON a "<" can only be in a string. With none left, no text can end the element. */
static void escape_piece(void *out, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        if (bytes[at] == '<')
            fputs("\\u003c", out);
        else
            putc_unlocked(bytes[at], out);
    }
}

static void print_data(FILE *out, const char *id, struct clt_content json)
{
    fprintf(out, "<script type=\"application/json\" id=\"%s\">", id);
    clt_content_in_pieces(json, escape_piece, out);
    fputs("</script>\n", out);
}

/* What the page knows of an id. */
static json_t *id_json(unsigned id)
{
    json_t *headings = json_object();
    for (enum clt_role role = 0; role < CLT_ROLE_COUNT; role++)
        clt_json_put(headings, clt_roles[role].name, json_string(clt_role_heading(id, role)));
    return json_pack("{ss sb so}", "meaning", clt_finding_traits[id].meaning, "is_held",
                     clt_finding_is_held(id), "headings", headings);
}

static void print_short_names(FILE *out, struct clt_table *seen, const struct clt_backtrace *stack)
{
    for (size_t index = 0; stack && index < stack->depth; index++) {
        const struct clt_source_frame *frame = stack->frames[index];
        if (clt_table_find(seen, &frame->function, sizeof frame->function) ||
            clt_shown_function(frame) == frame->function)
            continue;
        clt_json_print_item(json_pack("[oo]", clt_json_text(frame->function),
                                      clt_json_text(clt_shown_function(frame))),
                            clt_table_count(seen), out);
        clt_table_add(seen, &frame->function, sizeof frame->function);
    }
}

static void print_tree_names(FILE *out, struct clt_table *seen, const struct clt_kept *level)
{
    for (; level; level = level->next) {
        print_short_names(out, seen, level->objects.created);
        print_tree_names(out, seen, level->keeps);
    }
}

/* Pairs of a function's name and the one that it is shown by, where they differ. */
static void print_all_short_names(FILE *out, const struct clt_report *report)
{
    struct clt_table seen = {0};
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        for (int role = 0; role < CLT_ROLE_COUNT; role++)
            print_short_names(out, &seen, finding->stacks[role]);
        for (size_t site = 0; site < finding->retained_site_count; site++)
            print_short_names(out, &seen, finding->retained_sites[site]);
        print_tree_names(out, &seen, finding->keeps);
    }
    for (size_t index = 0; index < report->process_count; index++) {
        const struct clt_report_process *process = report->processes[index];
        for (size_t site = 0; site < process->peak_site_count; site++)
            print_short_names(out, &seen, process->peak_sites[site].created);
    }
    clt_table_clear(&seen);
}

static void print_context(const void *report, FILE *out)
{
    json_t *ids = json_object();
    for (unsigned id = 0; id < CLT_REPORT_ID_COUNT; id++)
        clt_json_put(ids, clt_id_name(id), id_json(id));
    struct clt_warnings found = clt_warnings_of(report);
    json_t *warnings = json_array();
    for (size_t index = 0; index < found.count; index++)
        json_array_append_new(warnings, json_string(found.texts[index]));
    fputc('{', out);
    clt_json_print(
        json_pack("{so so si}", "ids", ids, "warnings", warnings, "lines_around", CLT_LINES_AROUND),
        JSON_EMBED, out);
    fputs(", \"short_names\": [", out);
    print_all_short_names(out, report);
    fputs("], \"sources\": [", out);
    clt_print_excerpts(report, out);
    fputs("]}", out);
}

static void print_report(const void *report, FILE *out)
{
    clt_write_json(report, out);
}

void clt_write_html(const struct clt_report *report, FILE *out)
{
    const char *slot = strstr(clt_page, CLT_PAGE_DATA_SLOT);
    fwrite(clt_page, 1, slot - clt_page, out);
    print_data(out, "report", (struct clt_content){print_report, report});
    print_data(out, "context", (struct clt_content){print_context, report});
    fputs(slot + strlen(CLT_PAGE_DATA_SLOT), out);
}
