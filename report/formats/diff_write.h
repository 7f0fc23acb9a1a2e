/* The changes between two reports, as text and as JSON. */
#ifndef CLT_REPORT_FORMATS_DIFF_WRITE_H
#define CLT_REPORT_FORMATS_DIFF_WRITE_H

#include "report/diff.h"
#include "report/formats/text.h"

/* "+3 buffers (+12 KiB), from 1 to 4 (a new error)": one line without its end. */
void clt_print_change_headline(FILE *out, const struct clt_change *change);

/* The printer's report is the newer one. */
void clt_print_change(const struct clt_printer *printer, const struct clt_change *change);
void clt_print_diff(const struct clt_printer *printer, const struct clt_diff *diff);

void clt_diff_write_json(const struct clt_diff *diff, FILE *out);

#endif
