/* JUnit XML, as Ant writes it. An error is a failed test; a note or a warning is a skipped one. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "report/formats/formats.h"
#include "report/formats/text_format.h"
#include "report/names.h"
#include "report/support/xalloc.h"
#include "report/symbols/outline.h"

/* `text` has been through clt_print_text. Of what that leaves, XML forbids U+FFFE and U+FFFF. */
static void print_xml(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            fputs("\uFFFD", out);
            text += 2;
        } else if (strchr("<>&\"", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

static void open_case(FILE *out, const char *group, const char *name)
{
    fprintf(out, "  <testcase classname=\"cltrack.%s\" name=\"", group);
    print_xml(out, name);
    fputs("\" time=\"0\">", out);
}

/* A test's history goes by its name, so that has no line or count. */
static char *name_of(const struct clt_result *result)
{
    const struct clt_report_finding *finding = result->finding;
    struct clt_outline outline;
    clt_outline_of(clt_finding_stack(finding), &outline);
    const char *place = outline.depth ? clt_outline_name(outline.frames[0]) : NULL;
    struct clt_strbuf name;
    fprintf(clt_strbuf_open(&name), "%s%s", clt_id_name(finding->id), place ? " in " : "");
    clt_print_text(name.out, place);
    fprintf(name.out, " (%s)", result->fingerprint);
    clt_strbuf_close(&name);
    return name.text;
}

static void print_result(const struct clt_results *results, const struct clt_result *result,
                         FILE *out)
{
    const char *id = clt_id_name(result->finding->id);
    char *name = name_of(result);
    char *headline = clt_result_headline(result);
    char *text = clt_result_text(results, result);
    open_case(out, id, name);
    if (result->is_error)
        fprintf(out, "<failure type=\"%s\" message=\"", id);
    else
        fputs("<skipped message=\"", out);
    print_xml(out, headline);
    fputs("\">", out);
    print_xml(out, text);
    fprintf(out, "</%s></testcase>\n", result->is_error ? "failure" : "skipped");
    free(name);
    free(headline);
    free(text);
}

static void print_warning(const char *text, FILE *out)
{
    open_case(out, "warning", text);
    fputs("<skipped message=\"", out);
    print_xml(out, text);
    fputs("\"/></testcase>\n", out);
}

void clt_write_junit(const struct clt_results *results, FILE *out)
{
    char now[32];
    strftime(now, sizeof now, "%FT%T", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    /* Some readers take a file with no test for a failure. */
    bool passes = results->errors == 0;
    size_t listed = results->count + results->warnings.count;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            " <testsuite name=\"cltrack\" package=\"cltrack\" id=\"0\" hostname=\"localhost\" "
            "timestamp=\"%s\" time=\"0\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\">\n  <properties/>\n",
            now, listed + passes, results->errors, listed - results->errors);
    if (passes) {
        open_case(out, "summary", "no errors");
        fputs("</testcase>\n", out);
    }
    for (size_t index = 0; index < results->count; index++)
        print_result(results, &results->items[index], out);
    for (size_t index = 0; index < results->warnings.count; index++)
        print_warning(results->warnings.texts[index], out);
    fputs("  <system-out/>\n  <system-err/>\n </testsuite>\n</testsuites>\n", out);
}
