/* A ledger's sites as stacks with source lines, and its blobs as interned text. */
#ifndef CLT_REPORT_LEDGER_SITES_H
#define CLT_REPORT_LEDGER_SITES_H

#include "report/ledger/reader.h"
#include "report/symbols/backtrace.h"

/* The stack of a site, or NULL if `site` is none. Symbols are read once for each module. */
const struct clt_backtrace *clt_backtrace_of_site(struct clt_reader *reader, clt_ref site);

/*
 * The stack of a call of which only the return address is known. It has no frame if that is in no
 * file that another stack passes through, such as a loader or a layer.
 */
const struct clt_backtrace *clt_backtrace_of_return(struct clt_reader *reader, unsigned function,
                                                    uint64_t address);

/* A blob as interned text, or NULL. */
const char *clt_reader_text(struct clt_reader *reader, clt_ref blob);

#endif
