/* The text format. */
#ifndef CLT_REPORT_FORMATS_TEXT_H
#define CLT_REPORT_FORMATS_TEXT_H

#include <stdio.h>

#include "report/report.h"

/* How the text format is printed. Colour follows the stream and NO_COLOR. */
enum clt_text_flag {
    CLT_TEXT_QUIET = 1 << 0,        /* nothing unless there is an error */
    CLT_TEXT_AFTER_MISUSE = 1 << 1, /* misuse that was printed when it happened gets one line */
};

enum clt_colour {
    CLT_COLOUR_PLAIN,
    CLT_COLOUR_ERROR,
    CLT_COLOUR_NOTE,
    CLT_COLOUR_WARNING,
    CLT_COLOUR_GOOD,
    CLT_COLOUR_STRONG,
};

struct clt_printer {
    FILE *out;
    bool colour;
    unsigned flags; /* clt_text_flag */
    const struct clt_report *report;
    /* For another format. If set, it gets the labels of lines and fields, and `out` only the rest.
     */
    void (*take_label)(const struct clt_printer *printer, int pid, enum clt_colour colour,
                       const char *label);
};

/* Whether `out` is a terminal, and neither NO_COLOR nor TERM says that it wants no colour. */
bool clt_wants_colour(FILE *out);

void clt_printer_set_colour(const struct clt_printer *printer, enum clt_colour colour);

/* Starts a line with "==PID== LABEL: ". With a `pid` of 0 it is about the whole report. */
void clt_printer_label(const struct clt_printer *printer, int pid, enum clt_colour colour,
                       const char *label);

/* Starts a line of a finding with "  NAME: ". */
void clt_printer_field(const struct clt_printer *printer, const char *name);

/* "1 sub-buffer (128 B) never released": what is wrong, in one line without its end. */
void clt_print_headline(FILE *out, const struct clt_report_finding *finding);

/* "12.5 (50 KiB)": what a `growth` note gains in a second. */
void clt_print_rate(FILE *out, const struct clt_report_finding *finding);

/* The CL_COMMAND_* name of a finding's events, or NULL. */
const char *clt_finding_command(const struct clt_report_finding *finding);

/* For each stack of a finding, a line such as "  created by clCreateBuffer" and its frames. */
void clt_print_stacks(const struct clt_printer *printer, const struct clt_report_finding *finding);

/* The fields that tell a finding's objects: their names, kernels, regions and the like. */
void clt_print_details(const struct clt_printer *printer, const struct clt_report_finding *finding);

/* '2 released buffers such as "tile" (4 KiB)'. */
void clt_print_kept_objects(FILE *out, const struct clt_kept *node);

void clt_print_finding(const struct clt_printer *printer, const struct clt_report_finding *finding);

/* Which processes did not exit or failed, and whether every leak is still reachable. */
void clt_print_notes(const struct clt_printer *printer, const struct clt_totals *totals);

/* Names an optional check that did not run, and had something to look at. */
void clt_print_suggested_check(const struct clt_printer *printer);

/* The rules that were exceeded, and those that nothing has matched. */
void clt_print_suppression_notes(const struct clt_printer *printer);

/* What the report could not see, and what to try. */
void clt_print_warnings(const struct clt_printer *printer);

/* The whole of `printer->report`, which is sorted. */
void clt_print_report(const struct clt_printer *printer);

#endif
