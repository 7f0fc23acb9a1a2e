/* Takes each request to the command if there is one, and else to a reporter started for it. */
#include "core/channel/channel.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/channel/message.h"
#include "core/channel/spawn.h"
#include "core/ledger/ledger.h"
#include "core/options/parse.h"

/* Empty without a command. */
static char socket_name[sizeof((struct sockaddr_un *)0)->sun_path];
static bool command_has_live_ledger;
static bool reporter_has_run;

/* At load, because the program may clear its environment before its first OpenCL call. */
__attribute__((constructor(101))) static void find_command(void)
{
    const char *name = secure_getenv(CLT_CHANNEL_VARIABLE);
    if (name && strlen(name) < sizeof socket_name)
        memcpy(socket_name, name, strlen(name) + 1);
}

/*
 * Sends `request` with a descriptor of the ledger, and marks it if that is not a copy. Without
 * a descriptor, CLT_REQUEST_OPEN is still sent, so that the command knows of the process.
 */
static bool send_with_ledger(int connection, struct clt_request *request)
{
    bool live = false;
    int ledger = clt_ledger_share(&live);
    if (ledger < 0)
        return request->type == CLT_REQUEST_OPEN && clt_request_send(connection, request, -1);
    if (live)
        request->flags |= CLT_REQUEST_LIVE;
    bool sent = clt_request_send(connection, request, ledger);
    close(ledger);
    return sent;
}

static int64_t ask_command(struct clt_request request)
{
    int connection = clt_channel_connect(socket_name);
    if (connection < 0)
        return CLT_REPLY_FAILED;
    bool sent = clt_load(command_has_live_ledger) ? clt_request_send(connection, &request, -1)
                                                  : send_with_ledger(connection, &request);
    int64_t reply = sent ? clt_reply_receive(connection, 0) : CLT_REPLY_FAILED;
    close(connection);
    if (reply != CLT_REPLY_FAILED && (request.flags & CLT_REQUEST_LIVE))
        clt_store(command_has_live_ledger, true);
    return reply;
}

static int64_t ask_reporter(struct clt_request request)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return CLT_REPLY_FAILED;
    if (socket_name[0])
        request.flags |= CLT_REQUEST_ORPHAN;
    if (!clt_exchange(reporter_has_run, true))
        request.flags |= CLT_REQUEST_FIRST;

    char *options = clt_options_format(&clt_options);
    if (options && send_with_ledger(ends[0], &request))
        clt_spawn_reporter(options, ends[1]);
    free(options);
    int64_t reply = clt_reply_receive(ends[0], MSG_DONTWAIT);
    close(ends[0]);
    close(ends[1]);
    return reply;
}

static int64_t ask(enum clt_request_type type, uint32_t argument, uint32_t flags)
{
    /* Most of these system calls are cancellation points, which an OpenCL call need not be. */
    int saved_errno = errno;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);

    struct clt_request request = {
        .version = CLT_CHANNEL_VERSION,
        .type = type,
        .flags = flags,
        .argument = argument,
        .identity = clt_ledger->identity,
    };
    int64_t reply = ask_command(request);
    if (reply == CLT_REPLY_FAILED && type != CLT_REQUEST_OPEN)
        reply = ask_reporter(request);

    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
    return reply;
}

void clt_channel_open(void)
{
    clt_store(command_has_live_ledger, false);
    ask(CLT_REQUEST_OPEN, 0, 0);
}

enum clt_announcement clt_channel_announce(clt_ref finding, bool print)
{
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
    return ask(CLT_REQUEST_FINISH, 0, 0);
}
