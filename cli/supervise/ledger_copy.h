/* Reads a ledger from an ordinary file, which its writer could cut short under a mapping. */
#ifndef CLT_CLI_SUPERVISE_LEDGER_COPY_H
#define CLT_CLI_SUPERVISE_LEDGER_COPY_H

#include "report/ledger/reader.h"

/* As clt_reader_open, but it loads the file. Close the reader before opening another. */
struct clt_reader *clt_ledger_copy_open(int file, const char **why);

#endif
