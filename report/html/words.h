/* The text format's words as JSON values, so that the page says the same. */
#ifndef CLT_REPORT_HTML_WORDS_H
#define CLT_REPORT_HTML_WORDS_H

#include "report/formats/json_value.h"
#include "report/formats/text.h"
#include "report/support/xalloc.h"

/* Closes and frees a draft, and gives what was printed to it. NULL if that is nothing. */
json_t *clt_words_of_draft(struct clt_strbuf *draft);

/* Untrusted text, escaped as clt_print_text does. NULL for NULL or empty text. */
json_t *clt_words_of_text(const char *text);

/* {"bytes": 1536, "words": "1.5 KiB"}. */
json_t *clt_words_of_size(uint64_t bytes);

/* Takes down what a printer prints, as passages: each starts at a label. */
struct clt_transcript {
    struct clt_printer printer; /* first, so that it leads to the rest */
    struct clt_strbuf draft;
    size_t taken; /* how much of the draft the passages have */
    json_t *passages;
};

const struct clt_printer *clt_transcript_open(struct clt_transcript *transcript,
                                              const struct clt_report *report);

/* An array of {"label", "text", "pid", "is_warning"}. The last two are left out if they are 0. */
json_t *clt_transcript_close(struct clt_transcript *transcript);

#endif
