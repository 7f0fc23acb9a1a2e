/* Folded stacks, as flame graph tools read them: "main;make_tile;clCreateBuffer 128". */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/formats.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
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
    struct clt_stack_line lines[CLT_BACKTRACE_DEPTH_MAX];
    /* A run of library frames goes by the name of its outermost. */
    for (size_t line = stack ? clt_stack_lines(stack, lines) : 0; line-- > 0;) {
        const struct clt_source_frame *frame = stack->frames[lines[line].index];
        if (frame->function) {
            print_name(out, clt_shown_function(frame));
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
        for (const struct clt_variant *variant = finding->variants; variant;
             variant = variant->next) {
            uint64_t weight = by_count ? variant->count : variant->bytes;
            if (weight == 0 || !clt_finding_is_held(finding->id))
                continue;
            struct clt_strbuf line;
            print_stack(clt_strbuf_open(&line), variant->stacks[CLT_ROLE_CREATED]);
            clt_strbuf_close(&line);
            clt_tally(clt_table_get(&weights, line.text, line.size, sizeof weight, NULL), weight);
            free(line.text);
        }
    }
    for (uint64_t *weight = clt_table_first(&weights); weight; weight = clt_table_next(weight))
        fprintf(out, "%s %" PRIu64 "\n", (const char *)clt_table_key(weight), *weight);
    clt_table_clear(&weights);
}
