/* Processes for the page, each with its timeline and its peak. */
#include "report/formats/text_format.h"
#include "report/formats/text_processes.h"
#include "report/html/data.h"
#include "report/html/words.h"

static json_t *peak_json(const struct clt_report_process *process, struct clt_page_stacks *stacks)
{
    json_t *sites = json_array();
    for (size_t index = 0; index < process->peak_site_count; index++) {
        const struct clt_holding *site = &process->peak_sites[index];
        json_array_append_new(sites, json_pack("{so so*}", "size", clt_words_of_size(site->bytes),
                                               "stack", clt_page_stack(stacks, site->created)));
    }
    return json_pack("{so so* so}", "size", clt_words_of_size(process->peak_bytes), "seconds",
                     process->peak_seconds >= 0 ? json_real(process->peak_seconds) : NULL, "sites",
                     sites);
}

static json_t *command_json(const struct clt_report_process *process)
{
    struct clt_strbuf words;
    clt_strbuf_open(&words);
    for (size_t index = 0; index < process->argument_count; index++) {
        fputs(index ? " " : "", words.out);
        clt_print_text(words.out, process->command[index]);
    }
    return clt_words_of_draft(&words);
}

static json_t *process_json(const struct clt_report *report,
                            const struct clt_report_process *process,
                            struct clt_page_stacks *stacks)
{
    json_t *object = json_object();
    struct clt_strbuf words;
    clt_print_processes(clt_strbuf_open(&words), report, &process->index, 1, 1);
    clt_json_put(object, "name", clt_words_of_draft(&words));
    clt_json_put(object, "pid", json_integer(process->pid));
    if (process->rank >= 0)
        clt_json_put(object, "rank", json_integer(process->rank));
    clt_json_put(object, "host", clt_words_of_text(process->host));
    clt_json_put(object, "program",
                 clt_words_of_text(process->argument_count ? process->command[0] : NULL));
    clt_json_put(object, "command", command_json(process));
    clt_print_end(clt_strbuf_open(&words), process);
    clt_json_put(object, "end", clt_words_of_draft(&words));
    clt_json_put(object, "has_exited", json_boolean(clt_process_has_exited(process)));
    clt_json_put(object, "made",
                 json_string(clt_count_words(process->objects_created, "object").text));
    clt_json_put(object, "peak", peak_json(process, stacks));
    clt_json_put(object, "timeline", clt_json_timeline(process, report->process_count));
    return object;
}

void clt_page_print_processes(const struct clt_report *report, struct clt_page_stacks *stacks,
                              FILE *out)
{
    const struct clt_report_process *highest = clt_report_highest(report);
    fprintf(out, "\"highest_process\": %u,\n\"processes\": [", highest ? highest->index : 0);
    for (size_t index = 0; index < report->process_count; index++)
        clt_json_print_item(process_json(report, report->processes[index], stacks), index, out);
    fputc(']', out);
}
