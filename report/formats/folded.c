/* Folded stacks, as flame graph tools read them: "main;make_tile;clCreateBuffer 128". */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/formats.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/support/xalloc.h"

#define UNKNOWN "[unknown]"

/* A semicolon would end the frame, and a line that starts with "::" is a command to GitHub. */
static void print_name(FILE *out, const char *name)
{
    char *copy = clt_xcheck(strdup(name));
    bool has_begun = false;
    for (char *at = copy; *at; at++) {
        if (*at == ';' || *at == ':')
            *at = has_begun ? ':' : '_';
        has_begun |= *at > ' ' && *at < 0x7f;
    }
    clt_print_text(out, copy);
    free(copy);
}

static const char *name_of(const struct clt_source_frame *frame)
{
    if (frame->function)
        return clt_shown_function(frame);
    char *text = clt_xasprintf("%s+0x%" PRIx64, frame->module ? basename(frame->module) : UNKNOWN,
                               frame->offset);
    const char *name = clt_text_intern(text);
    free(text);
    return name;
}

/* A line is known by its interned names, with a NULL after them. Its text is much longer. */
static uint64_t *weight_of(struct clt_table *weights, const struct clt_backtrace *stack)
{
    struct clt_stack_line lines[CLT_BACKTRACE_DEPTH_MAX];
    const char *names[CLT_BACKTRACE_DEPTH_MAX + 2];
    size_t count = 0;
    /* A run of library frames goes by the name of its outermost. */
    for (size_t line = stack ? clt_stack_lines(stack, lines) : 0; line-- > 0;)
        names[count++] = name_of(stack->frames[lines[line].index]);
    names[count++] = stack && stack->call ? stack->call : clt_text_intern(UNKNOWN);
    names[count++] = NULL;
    return clt_table_get(weights, names, count * sizeof *names, sizeof(uint64_t), NULL);
}

void clt_write_folded(const struct clt_report *report, bool by_count, FILE *out)
{
    struct clt_table weights = {0};
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        for (const struct clt_variant *variant = finding->variants; variant;
             variant = variant->next) {
            uint64_t weight = by_count ? variant->count : variant->bytes;
            if (weight > 0 && clt_finding_is_held(finding->id))
                clt_tally(weight_of(&weights, variant->stacks[CLT_ROLE_CREATED]), weight);
        }
    }
    for (uint64_t *weight = clt_table_first(&weights); weight; weight = clt_table_next(weight)) {
        for (const char *const *name = clt_table_key(weight); *name; name++) {
            print_name(out, *name);
            fputc(name[1] ? ';' : ' ', out);
        }
        fprintf(out, "%" PRIu64 "\n", *weight);
    }
    clt_table_clear(&weights);
}
