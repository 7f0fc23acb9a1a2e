/* Folded stacks, as flame graph tools read them: "main;make_tile;clCreateBuffer 128". */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/formats.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

/* A semicolon would end the frame. */
static void print_name(FILE *out, const char *name)
{
    char *copy = clt_xcheck(strdup(name));
    for (char *at = copy; (at = strchr(at, ';'));)
        *at = ':';
    clt_print_text(out, copy);
    free(copy);
}

static void print_stack(FILE *out, const struct clt_backtrace *stack)
{
    for (size_t index = stack ? stack->depth : 0; index-- > 0;) {
        const struct clt_source_frame *frame = stack->frames[index];
        if (frame->function) {
            print_name(out, frame->function);
        } else {
            print_name(out, frame->module ? basename(frame->module) : "[unknown]");
            fprintf(out, "+0x%" PRIx64, frame->offset);
        }
        fputc(';', out);
    }
    print_name(out, stack && stack->call ? stack->call : "[unknown]");
}

void clt_write_folded(const struct clt_report *report, bool by_count, FILE *out)
{
    struct clt_table weights = {0};
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        uint64_t weight = by_count ? finding->count : finding->bytes;
        if (weight == 0 || !clt_finding_is_held(finding->id))
            continue;
        struct clt_strbuf line;
        print_stack(clt_strbuf_open(&line), finding->stacks[CLT_ROLE_CREATED]);
        clt_strbuf_close(&line);
        clt_tally(clt_table_get(&weights, line.text, line.size, sizeof weight, NULL), weight);
        free(line.text);
    }
    for (uint64_t *weight = clt_table_first(&weights); weight; weight = clt_table_next(weight))
        fprintf(out, "%s %" PRIu64 "\n", (const char *)clt_table_key(weight), *weight);
    clt_table_clear(&weights);
}
