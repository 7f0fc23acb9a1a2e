/* Generates a suppression for each error. */
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/text_format.h"
#include "report/names.h"
#include "report/report.h"
#include "report/support/xalloc.h"

/* Longer text is cut, and ends in a star. */
#define PATTERN_MAX 4096

/* A star stands for each byte that would not survive being read back. */
static void print_literal(FILE *out, const char *text)
{
    for (size_t at = 0; text[at];) {
        size_t length = at < PATTERN_MAX ? clt_printable_length(text + at) : 0;
        if (length)
            fwrite(text + at, 1, length, out);
        else
            fputc('*', out);
        if (at >= PATTERN_MAX)
            return;
        at += length ? length : 1;
    }
}

/* The file's own name, with the slash before it if it has one: its folder may move. */
static void print_file_name(FILE *out, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        fputc('^', out);
    print_literal(out, slash ? slash : path);
}

/*
 * A name outlasts edits. But `main` is in nearly every stack, gcc names all lambdas alike, and a
 * Python function's name lacks its module: `run` is in every thread's stack.
 */
static bool has_telling_name(const struct clt_source_frame *frame)
{
    if (!frame->function)
        return false;
    if (!frame->line && !frame->module)
        return true;
    return frame->language != CLT_LANGUAGE_PYTHON && strcmp(frame->function, "main") != 0 &&
           strcmp(frame->function, "operator()") != 0 &&
           fnmatch("*[.:]main", frame->function, 0) != 0;
}

static void print_pattern(FILE *out, const struct clt_backtrace *stack)
{
    const struct clt_source_frame *place = clt_backtrace_place(stack);
    if (place && has_telling_name(place)) {
        fputc('^', out);
        print_literal(out, place->function);
    } else if (place && place->file && place->line) {
        print_file_name(out, place->path ? place->path : place->file);
        fprintf(out, ":%" PRIu32, place->line);
    } else if (place && place->module) {
        print_file_name(out, place->module);
        fprintf(out, "+0x%" PRIx64, place->offset);
    } else {
        fputc('^', out);
        print_literal(out, stack && stack->call ? stack->call : CLT_UNKNOWN_CALL);
    }
    fputc('$', out);
}

void clt_suppressions_generate(const struct clt_report *report, FILE *out)
{
    struct clt_table written = {0};
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        for (const struct clt_variant *variant = finding->variants; variant && finding->is_error;
             variant = variant->next) {
            struct clt_report_finding part = clt_finding_narrowed(finding, variant);
            struct clt_strbuf line;
            fprintf(clt_strbuf_open(&line), "%s:", clt_id_name(finding->id));
            print_pattern(line.out, clt_finding_stack(&part));
            clt_strbuf_close(&line);
            if (clt_table_add(&written, line.text, line.size))
                fprintf(out, "%s\n", line.text);
            free(line.text);
        }
    }
    clt_table_clear(&written);
}
