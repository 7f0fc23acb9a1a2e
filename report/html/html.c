/* The HTML page: its markup, style and scripts, with the data that they show inside. */
#include <string.h>

#include "report/formats/formats.h"
#include "report/html/data.h"
#include "report/html/page.h"
#include "report/html/words.h"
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

static void print_data(const void *report, FILE *out)
{
    struct clt_page_stacks stacks = {0};
    fputc('{', out);
    clt_json_print(clt_page_summary(report), JSON_EMBED, out);
    fprintf(out, ",\n\"lines_around\": %d,\n", CLT_LINES_AROUND);
    clt_page_print_processes(report, &stacks, out);
    fputs(",\n", out);
    clt_page_print_findings(report, &stacks, out);
    fputs(",\n", out);
    clt_page_stacks_print(&stacks, report, out);
    fputc('}', out);
}

void clt_write_html(const struct clt_report *report, FILE *out)
{
    const char *slot = strstr(clt_page, CLT_PAGE_DATA_SLOT);
    fwrite(clt_page, 1, slot - clt_page, out);
    fputs("<script type=\"application/json\" id=\"report\">", out);
    clt_content_in_pieces((struct clt_content){print_data, report}, escape_piece, out);
    fputs("</script>", out);
    fputs(slot + strlen(CLT_PAGE_DATA_SLOT), out);
}
