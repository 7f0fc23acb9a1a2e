/* The hidden mode in which the library starts this executable, to answer one request. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments/overwrite.h"
#include "cli/arguments/validate.h"
#include "cli/commands/commands.h"
#include "cli/supervise/ledger_copy.h"
#include "cli/supervise/requests.h"
#include "cli/support/log_file.h"
#include "report/formats/text_format.h"
#include "report/ledger/from_ledger.h"

static void spare_inputs(struct clt_options *options, const struct clt_request *request,
                         struct clt_reader *reader)
{
    struct clt_report *report = clt_report_new(NULL, NULL);
    clt_outputs_divert(
        options,
        (struct clt_diversion){
            .process = clt_report_add_process(report, reader, CLT_END_RUNNING),
            .spares_programs = true,
            .explains = request->flags & CLT_REQUEST_FIRST || request->type == CLT_REQUEST_FINISH,
        });
    clt_report_free(report);
}

static int64_t finish(const struct clt_requests *requests, struct clt_reader *reader)
{
    struct clt_report *report = clt_report_new(requests->options, requests->suppressions);
    clt_report_add_ledger(report, reader, CLT_END_EXIT);
    clt_report_publish(report, requests->options, requests->log);
    uint64_t errors = clt_report_totals(report).errors;
    clt_report_free(report);
    return (int64_t)errors;
}

static int64_t answer(struct clt_options *options, const struct clt_request *request,
                      struct clt_reader *reader)
{
    /* A log that was written to since this process began holds another process's report: add to it.
     */
    struct clt_ledger_header header = clt_reader_header(reader);
    double stale_before = (double)header.started / 1e9;
    if (!(request->flags & CLT_REQUEST_FIRST))
        stale_before = -INFINITY;
    if (request->flags & CLT_REQUEST_ORPHAN) {
        stale_before = -INFINITY;
        clt_output_make_own(&options->json, header.pid);
        clt_output_make_own(&options->html, header.pid);
        clt_output_make_own(&options->gen_suppressions, header.pid);
    }
    spare_inputs(options, request, reader);

    /* The program is already running, so a bad suppression file is named and nothing is hidden. */
    struct clt_suppressions *suppressions;
    clt_load_suppressions(options->suppressions, &suppressions);
    struct clt_requests requests = {options, suppressions,
                                    clt_log_open(options->log_path, stale_before)};
    if (request->type == CLT_REQUEST_FINISH && (request->flags & CLT_REQUEST_ORPHAN) &&
        !options->quiet)
        fprintf(
            requests.log,
            "==%d== the cltrack command has ended or is out of reach, so its summary and status "
            "leave out what follows\n",
            header.pid);
    int64_t reply = request->type == CLT_REQUEST_FINISH
                        ? finish(&requests, reader)
                        : clt_requests_answer(&requests, request, reader);
    clt_log_close(requests.log);
    clt_suppressions_free(suppressions);
    return reply;
}

/* Every signal is blocked on entry. These few stay so: they would only lose the report. */
static void unblock_signals(void)
{
    sigset_t kept;
    sigemptyset(&kept);
    sigaddset(&kept, SIGPIPE);
    sigaddset(&kept, SIGXFSZ);
    sigaddset(&kept, SIGTTOU);
    sigaddset(&kept, SIGUSR1);
    sigaddset(&kept, SIGUSR2);
    sigprocmask(SIG_SETMASK, &kept, NULL);
}

static bool read_request(const char *text, struct clt_request *request)
{
    uint32_t *fields[] = {&request->version, &request->type, &request->flags, &request->argument};
    for (size_t index = 0; index < sizeof fields / sizeof *fields; index++) {
        char *end;
        *fields[index] = (uint32_t)strtoul(text, &end, 10);
        text = end;
    }
    return !*text && request->version == CLT_CHANNEL_VERSION;
}

int clt_reporter_main(const char *options_text, const char *request_text)
{
    unblock_signals();
    struct clt_request request = {0};
    if (!options_text || !read_request(request_text, &request)) {
        clt_print_error(CLT_REPORTER_FLAG " is only for a libcltrack.so of this version to use");
        return CLT_STATUS_USAGE;
    }
    const char *why;
    struct clt_reader *reader = request.flags & CLT_REQUEST_LIVE
                                    ? clt_reader_open(CLT_REPORTER_LEDGER, &why)
                                    : clt_ledger_copy_open(CLT_REPORTER_LEDGER, &why);
    if (!reader) {
        clt_print_error("cannot read the program's ledger: %s", why);
        return CLT_STATUS_USAGE;
    }

    struct clt_options given = clt_default_options;
    struct clt_options options;
    clt_options_parse(&given, options_text, "");
    clt_options_resolve(&options, &given, 0, NULL);
    clt_report_configure(&options);
    int64_t reply = answer(&options, &request, reader);
    bool has_replied = write(CLT_REPORTER_REPLY, &reply, sizeof reply) == sizeof reply;
    clt_options_clear(&given);
    clt_options_clear(&options);
    clt_reader_close(reader);
    return has_replied ? CLT_STATUS_OK : CLT_STATUS_FAILED;
}
