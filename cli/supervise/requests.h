/* Answers a tracked process's requests to print, in the command and in the reporter alike. */
#ifndef CLT_CLI_SUPERVISE_REQUESTS_H
#define CLT_CLI_SUPERVISE_REQUESTS_H

#include "core/channel/message.h"
#include "report/formats/output.h"
#include "report/ledger/reader.h"

/* What it takes to answer them. */
struct clt_requests {
    const struct clt_options *options;
    const struct clt_suppressions *suppressions;
    FILE *log; /* NULL to print nothing */
};

/* The reply to a request to announce a finding or to check for leaks; 0 for any other. */
int64_t clt_requests_answer(const struct clt_requests *requests, const struct clt_request *request,
                            struct clt_reader *reader);

#endif
