/* The page's lists of stacks and frames. Each is there once, and is named by its index. */
#ifndef CLT_REPORT_HTML_STACKS_H
#define CLT_REPORT_HTML_STACKS_H

#include <jansson.h>

#include "report/html/excerpts.h"

/* It starts as zeroes. */
struct clt_page_stacks {
    struct clt_table stacks;
    struct clt_table frames;
    struct clt_excerpts excerpts;
};

/* Lists a stack, and gives its index. NULL for NULL. */
json_t *clt_page_stack(struct clt_page_stacks *lists, const struct clt_backtrace *stack);

/* Prints the members "stacks", "frames" and "sources" of a JSON object, and frees the lists. */
void clt_page_stacks_print(struct clt_page_stacks *lists, const struct clt_report *report,
                           FILE *out);

#endif
