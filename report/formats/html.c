/* The HTML page: its markup, style and scripts, with the JSON report and source excerpts inside. */
#include <stdlib.h>
#include <string.h>

#include "report/formats/excerpts.h"
#include "report/formats/formats.h"
#include "report/formats/json_value.h"
#include "report/formats/page.h"
#include "report/formats/text_stack.h"
#include "report/names.h"
#include "report/support/xalloc.h"

/* In JSON a "<" can only be in a string. With none left, no text can end the element. */
static void print_data(FILE *out, const char *id, struct clt_strbuf *json)
{
    clt_strbuf_close(json);
    fprintf(out, "<script type=\"application/json\" id=\"%s\">", id);
    for (size_t at = 0; at < json->size; at++) {
        if (json->text[at] == '<')
            fputs("\\u003c", out);
        else
            putc_unlocked(json->text[at], out);
    }
    fputs("</script>\n", out);
    free(json->text);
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

static void add_short_names(json_t *pairs, struct clt_table *seen,
                            const struct clt_backtrace *stack)
{
    for (size_t index = 0; stack && index < stack->depth; index++) {
        const struct clt_source_frame *frame = stack->frames[index];
        if (clt_table_add(seen, &frame->function, sizeof frame->function) &&
            clt_shown_function(frame) != frame->function)
            json_array_append_new(pairs, json_pack("[oo]", clt_json_text(frame->function),
                                                   clt_json_text(clt_shown_function(frame))));
    }
}

static void add_tree_names(json_t *pairs, struct clt_table *seen, const struct clt_kept *level)
{
    for (; level; level = level->next) {
        add_short_names(pairs, seen, level->objects.created);
        add_tree_names(pairs, seen, level->keeps);
    }
}

/* Pairs of a function's name and the one that it is shown by, where they differ. */
static json_t *short_names_json(const struct clt_report *report)
{
    json_t *pairs = json_array();
    struct clt_table seen = {0};
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        for (int role = 0; role < CLT_ROLE_COUNT; role++)
            add_short_names(pairs, &seen, finding->stacks[role]);
        for (size_t site = 0; site < finding->retained_site_count; site++)
            add_short_names(pairs, &seen, finding->retained_sites[site]);
        add_tree_names(pairs, &seen, finding->keeps);
    }
    for (size_t index = 0; index < report->process_count; index++) {
        const struct clt_report_process *process = report->processes[index];
        for (size_t site = 0; site < process->peak_site_count; site++)
            add_short_names(pairs, &seen, process->peak_sites[site].created);
    }
    clt_table_clear(&seen);
    return pairs;
}

static json_t *context_json(const struct clt_report *report)
{
    json_t *ids = json_object();
    for (unsigned id = 0; id < CLT_REPORT_ID_COUNT; id++)
        clt_json_put(ids, clt_id_name(id), id_json(id));
    return json_pack("{so so so si so}", "ids", ids, "warnings", clt_json_warnings(report),
                     "short_names", short_names_json(report), "lines_around", CLT_LINES_AROUND,
                     "sources", clt_excerpts_json(report));
}

void clt_write_html(const struct clt_report *report, FILE *out)
{
    const char *slot = strstr(clt_page, CLT_PAGE_DATA_SLOT);
    fwrite(clt_page, 1, slot - clt_page, out);
    struct clt_strbuf json;
    clt_write_json(report, clt_strbuf_open(&json));
    print_data(out, "report", &json);
    clt_json_print(context_json(report), JSON_COMPACT, clt_strbuf_open(&json));
    print_data(out, "context", &json);
    fputs(slot + strlen(CLT_PAGE_DATA_SLOT), out);
}
