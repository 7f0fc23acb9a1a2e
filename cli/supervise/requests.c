/* Prints what a tracked process asks for. */
#include "cli/supervise/requests.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/support/deadline.h"
#include "report/formats/text_format.h"

static int64_t check_leaks(const struct clt_requests *desk, struct clt_reader *reader,
                           uint32_t epoch)
{
    struct clt_report *report = clt_report_new(desk->options->strict, desk->suppressions);
    clt_report_add_leaks_since(report, reader, epoch);
    uint64_t leaked = clt_report_totals(report).leaked_objects;
    if (desk->log)
        clt_report_print(report, CLT_FORMAT_TEXT, desk->options->quiet ? CLT_TEXT_QUIET : 0,
                         desk->log);
    clt_report_free(report);
    return (int64_t)leaked;
}

int64_t clt_requests_answer(const struct clt_requests *desk, const struct clt_request *request,
                            struct clt_reader *reader)
{
    int64_t reply = 0;
    if (request->type == CLT_REQUEST_ANNOUNCE)
        reply = clt_report_announce(reader, request->argument, desk->options, desk->suppressions,
                                    request->flags & CLT_REQUEST_PRINT ? desk->log : NULL);
    else if (request->type == CLT_REQUEST_CHECK_LEAKS)
        reply = check_leaks(desk, reader, request->argument);
    if (desk->log)
        fflush(desk->log);
    return reply;
}

int clt_status_of(bool has_errors, bool is_whole, const struct clt_options *options)
{
    if (has_errors && options->exitcode != CLT_STATUS_OK)
        return options->exitcode < 0 ? CLT_STATUS_FINDINGS : options->exitcode;
    return is_whole ? CLT_STATUS_OK : CLT_STATUS_USAGE;
}

int clt_conclude(struct clt_report *report, const struct clt_options *options, FILE *log)
{
    bool is_written = clt_report_publish(report, options, log);
    bool has_errors = clt_report_totals(report).errors > 0;
    clt_report_free(report);
    return clt_status_of(has_errors, is_written, options);
}

/* When a file was last written, on the clock of clt_now. */
static double written_at(const struct stat *file)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    double age = (double)(now.tv_sec - file->st_mtim.tv_sec) +
                 (double)(now.tv_nsec - file->st_mtim.tv_nsec) / 1e9;
    return clt_now() - age;
}

/* Opened anew, a stream that the program shares would have two offsets, and lose lines. */
static FILE *standard_stream_of(const struct stat *file)
{
    FILE *const streams[] = {stderr, stdout};
    for (size_t index = 0; index < 2; index++) {
        struct stat stream;
        if (fstat(fileno(streams[index]), &stream) == 0 && stream.st_dev == file->st_dev &&
            stream.st_ino == file->st_ino)
            return streams[index];
    }
    return NULL;
}

FILE *clt_log_open(const char *path, double stale_before)
{
    if (!path)
        return stderr;
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY;
    struct stat file;
    if (stat(path, &file) == 0) {
        FILE *stream = standard_stream_of(&file);
        if (stream)
            return stream;
        if (written_at(&file) < stale_before)
            flags |= O_TRUNC;
    }
    int descriptor = open(path, flags, 0666);
    if (descriptor >= 0)
        return clt_xcheck(fdopen(descriptor, "a"));
    clt_print_error("log-path: cannot write '%s': %s; the report goes to standard error", path,
                    strerror(errno));
    return stderr;
}

void clt_log_close(FILE *log)
{
    if (log == stderr || log == stdout)
        fflush(log);
    else
        fclose(log);
}
