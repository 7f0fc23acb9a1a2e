/* The workflow commands by which GitHub Actions annotates a run and its source lines. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/formats.h"
#include "report/formats/text_format.h"
#include "report/names.h"
#include "report/support/xalloc.h"

/* What the runner decodes in each part of a command. Any other %NN would stay as it is. */
#define IN_MESSAGE "%\r\n"
#define IN_PROPERTY "%\r\n:,"

static void print_encoded(FILE *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            fprintf(out, "%%%02X", *text);
        else
            fputc(*text, out);
    }
}

static void print_place(const struct clt_results *results, const struct clt_source_frame *frame,
                        FILE *out)
{
    if (!frame || !frame->path || !frame->line)
        return;
    struct clt_strbuf path;
    clt_print_text(clt_strbuf_open(&path), clt_results_path(results, frame));
    clt_strbuf_close(&path);
    fputs("file=", out);
    print_encoded(out, path.text, IN_PROPERTY);
    fprintf(out, ",line=%" PRIu32 ",", frame->line);
    free(path.text);
}

void clt_write_github(const struct clt_results *results, FILE *out)
{
    for (size_t index = 0; index < results->count; index++) {
        const struct clt_result *result = &results->items[index];
        fputs(result->is_error ? "::error " : "::notice ", out);
        print_place(results, clt_reviewed_frame(clt_finding_stack(result->finding)), out);
        fprintf(out, "title=cltrack %s::", clt_id_name(result->finding->id));
        char *text = clt_result_text(results, result);
        print_encoded(out, text, IN_MESSAGE);
        free(text);
        fputc('\n', out);
    }
    for (size_t index = 0; index < results->warnings.count; index++) {
        fputs("::warning title=cltrack::", out);
        print_encoded(out, results->warnings.texts[index], IN_MESSAGE);
        fputc('\n', out);
    }
}
