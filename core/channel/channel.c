/*
 * Takes each request to the command if there is one, and else to a reporter started for it.
 *
 * A signal handler may call exit(), so after clt_channel_open nothing here allocates, uses a stream
 * or takes a lock.
 */
#include "core/channel/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/channel/freeze.h"
#include "core/channel/message.h"
#include "core/channel/spawn.h"
#include "core/ledger/ledger.h"
#include "core/ledger/share.h"
#include "core/options/parse.h"
#include "core/sandbox.h"

#define CHANNEL_MAX 256

/* Empty without a command. */
static char channel[CHANNEL_MAX];
static char *options_text;
static bool command_has_live_ledger;
static bool reporter_has_run;
static void (*print_alone)(clt_ref finding);

/* At load, because the program may clear its environment before its first OpenCL call. */
__attribute__((constructor(101))) static void find_command(void)
{
    const char *value = secure_getenv(CLT_CHANNEL_VARIABLE);
    if (value)
        memcpy(channel, value, strnlen(value, sizeof channel - 1));
}

bool clt_channel_has_command(void)
{
    return channel[0] != '\0';
}

static bool may_start_reporter(void)
{
    return !clt_options.silent && clt_reporter_is_installed();
}

bool clt_channel_has_reader(void)
{
    return clt_channel_has_command() || may_start_reporter();
}

/* Without a ledger, CLT_REQUEST_OPEN is still sent, so that the command knows of the process. */
static bool send_with_ledger(int connection, struct clt_request *request)
{
    struct clt_shared_ledger ledger = clt_ledger_share(true);
    if (ledger.is_live)
        request->flags |= CLT_REQUEST_LIVE;
    bool sent = (ledger.descriptor >= 0 || request->type == CLT_REQUEST_OPEN) &&
                clt_request_send(connection, request, ledger.descriptor);
    clt_ledger_unshare(ledger);
    return sent;
}

static int64_t ask_command(struct clt_request request)
{
    int connection = clt_channel_connect(channel);
    if (connection < 0)
        return CLT_REPLY_FAILED;
    bool sent = clt_load(command_has_live_ledger) ? clt_request_send(connection, &request, -1)
                                                  : send_with_ledger(connection, &request);
    int64_t reply = sent ? clt_reply_receive(connection) : CLT_REPLY_FAILED;
    close(connection);
    if (reply != CLT_REPLY_FAILED && (request.flags & CLT_REQUEST_LIVE))
        clt_store(command_has_live_ledger, true);
    return reply;
}

/* The command locks its folder and the ledgers that it reads. However it ends, its locks go too. */
static bool is_locked(int file)
{
    struct flock lock = {.l_type = F_WRLCK};
    return file >= 0 && fcntl(file, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static bool is_in_use(const char *folder)
{
    int file = folder ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    bool in_use = is_locked(file);
    if (file >= 0)
        close(file);
    return in_use;
}

/* Leaves a copy of the ledger in the command's folder. The command reads it when it ends. */
static bool leave_copy(void)
{
    static unsigned drafts;
    const char *folder = strchr(channel, '/');
    if (!is_in_use(folder))
        return false;
    char path[CHANNEL_MAX + 32], draft[CHANNEL_MAX + 32];
    uint64_t identity = clt_ledger->identity;
    snprintf(path, sizeof path, "%s/%" PRIx64 CLT_CHANNEL_COPY_SUFFIX, folder, identity);
    snprintf(draft, sizeof draft, "%s/%" PRIx64 ".%u", folder, identity, clt_add(drafts, 1));
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file < 0)
        return false;
    bool is_written = fchmod(file, DEFFILEMODE) == 0 && clt_ledger_copy_to(file);
    close(file);
    return is_written && rename(draft, path) == 0;
}

/* Whether the command's report will have all that the ledger holds now. It needs no socket. */
static bool hand_over(void)
{
    return is_locked(clt_ledger_file_descriptor()) || leave_copy();
}

static int64_t ask_reporter(struct clt_request request)
{
    if (!may_start_reporter())
        return CLT_REPLY_FAILED;
    if (channel[0])
        request.flags |= CLT_REQUEST_ORPHAN;
    if (!clt_exchange(reporter_has_run, true))
        request.flags |= CLT_REQUEST_FIRST;
    struct clt_shared_ledger ledger = clt_ledger_share(false);
    if (ledger.is_live)
        request.flags |= CLT_REQUEST_LIVE;
    int64_t reply = options_text && ledger.descriptor >= 0
                        ? clt_spawn_reporter(options_text, &request, ledger.descriptor)
                        : CLT_REPLY_FAILED;
    clt_ledger_unshare(ledger);
    return reply;
}

static int64_t route(struct clt_request request)
{
    bool is_finish = request.type == CLT_REQUEST_FINISH;
    bool is_open = request.type == CLT_REQUEST_OPEN;
    if (channel[0]) {
        /* In a sandbox, a misuse gets a plain line now and its stacks in the command's report. */
        bool can_wait = request.type == CLT_REQUEST_ANNOUNCE && !clt_options.suppressions;
        if ((is_open || is_finish || can_wait) && clt_is_sandboxed() && hand_over())
            return 0;
        int64_t reply = ask_command(request);
        if (reply != CLT_REPLY_FAILED)
            return reply;
        if (hand_over() && is_finish)
            return 0;
    }
    return is_open ? 0 : ask_reporter(request);
}

static int64_t ask(enum clt_request_type type, uint32_t argument, uint32_t flags)
{
    /* Most of these system calls are cancellation points, which an OpenCL call need not be. */
    int saved_errno = errno;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    int64_t reply = route((struct clt_request){
        .version = CLT_CHANNEL_VERSION,
        .type = type,
        .flags = flags,
        .argument = argument,
        .identity = clt_ledger->identity,
    });
    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
    return reply;
}

void clt_channel_open(void (*print_plainly)(clt_ref finding))
{
    print_alone = print_plainly;
    int saved_errno = errno;
    free(options_text);
    options_text = clt_options_format(&clt_options);
    errno = saved_errno;
    clt_store(command_has_live_ledger, false);
    ask(CLT_REQUEST_OPEN, 0, 0);
}

enum clt_announcement clt_channel_announce(clt_ref finding, bool print)
{
    if (!clt_channel_has_reader()) {
        if (print)
            print_alone(finding);
        return CLT_ANNOUNCE_PRINTED;
    }
    int64_t reply = ask(CLT_REQUEST_ANNOUNCE, finding, print ? CLT_REQUEST_PRINT : 0);
    if (reply == CLT_ANNOUNCE_PRINTED || reply == CLT_ANNOUNCE_SUPPRESSED)
        return (enum clt_announcement)reply;
    return CLT_ANNOUNCE_FAILED;
}

long clt_channel_check_leaks(uint32_t epoch)
{
    return ask(CLT_REQUEST_CHECK_LEAKS, epoch, 0);
}

long clt_channel_finish(void)
{
    if (channel[0] && is_locked(clt_ledger_file_descriptor()))
        return 0;
    clt_freeze_other_threads();
    long errors = ask(CLT_REQUEST_FINISH, 0, 0);
    clt_thaw_other_threads();
    return errors;
}
