/* Prints what a tracked process asks for. */
#include "cli/supervise/requests.h"
#include "report/ledger/from_ledger.h"

static int64_t check_leaks(const struct clt_requests *requests, struct clt_reader *reader,
                           uint32_t epoch)
{
    struct clt_report *report = clt_report_new(requests->options, requests->suppressions);
    clt_report_add_leaks_since(report, reader, epoch);
    uint64_t leaked = clt_report_totals(report).leaked_objects;
    if (requests->log)
        clt_report_print(report, CLT_FORMAT_TEXT, requests->options->quiet ? CLT_TEXT_QUIET : 0,
                         requests->log);
    clt_report_free(report);
    return (int64_t)leaked;
}

int64_t clt_requests_answer(const struct clt_requests *requests, const struct clt_request *request,
                            struct clt_reader *reader)
{
    int64_t reply = 0;
    if (request->type == CLT_REQUEST_ANNOUNCE)
        reply = clt_report_announce(reader, request->argument, requests->options,
                                    requests->suppressions,
                                    request->flags & CLT_REQUEST_PRINT ? requests->log : NULL);
    else if (request->type == CLT_REQUEST_CHECK_LEAKS)
        reply = check_leaks(requests, reader, request->argument);
    if (requests->log)
        fflush(requests->log);
    return reply;
}
