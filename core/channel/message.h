/* What goes through the channel: one request and one reply on a SOCK_SEQPACKET connection. */
#ifndef CLT_CORE_CHANNEL_MESSAGE_H
#define CLT_CORE_CHANNEL_MESSAGE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/un.h>

/* The name of the command's abstract socket, and then the path of its folder if it has one. */
#define CLT_CHANNEL_VARIABLE "CLTRACK_CHANNEL"
#define CLT_CHANNEL_VERSION 1

/* In that folder: a second socket, and the copies of ledgers that processes leave, by identity. */
#define CLT_CHANNEL_SOCKET "socket"
#define CLT_CHANNEL_COPY_SUFFIX ".ledger"

/*
 * `cltrack --reporter OPTIONS REQUEST` answers one request, given as its version, type, flags and
 * argument. It reads the ledger from one descriptor, and writes the reply to another.
 */
#define CLT_REPORTER_FLAG "--reporter"
#define CLT_REPORTER_LEDGER 3
#define CLT_REPORTER_REPLY 4

enum clt_request_type {
    CLT_REQUEST_OPEN,
    CLT_REQUEST_ANNOUNCE,    /* argument: the finding */
    CLT_REQUEST_CHECK_LEAKS, /* argument: the epoch */
    CLT_REQUEST_FINISH,
    CLT_REQUEST_NESTED, /* from a command that runs under this one, and reports by itself */
};

enum clt_request_flag {
    CLT_REQUEST_PRINT = 1 << 0,
    CLT_REQUEST_LIVE = 1 << 1,   /* the attached ledger is the process's own, not a copy */
    CLT_REQUEST_FIRST = 1 << 2,  /* no reporter has run for this process yet */
    CLT_REQUEST_ORPHAN = 1 << 3, /* its command is out of reach, and owns the report paths */
};

/* A descriptor of the ledger comes with it, unless the receiver already has a live one. */
struct clt_request {
    uint32_t version;
    uint32_t type;
    uint32_t flags;
    uint32_t argument;
    uint64_t identity; /* of the ledger */
};

/* The reply is an int64_t: what the function of channel.h returns, or this. */
#define CLT_REPLY_FAILED (-1)

/*
 * Fills `address` for the socket `name` in `folder`, or the abstract one if that is NULL. Returns
 * its length, or 0 if it does not fit.
 */
socklen_t clt_socket_address(struct sockaddr_un *address, const char *folder, const char *name);

/* The process at the other end. Its uid is -1 if that is unknown. */
struct ucred clt_channel_peer(int connection);

/* A connection to that socket in the folder of `channel`, or else to its abstract one; or -1. */
int clt_channel_connect_to(const char *channel, const char *socket_in_folder);

/* A connection to the command that `channel`, a value of CLT_CHANNEL_VARIABLE, leads to; or -1. */
static inline int clt_channel_connect(const char *channel)
{
    return clt_channel_connect_to(channel, CLT_CHANNEL_SOCKET);
}

/* `ledger` is -1 for none. No function here raises SIGPIPE. */
bool clt_request_send(int connection, const struct clt_request *request, int ledger);
/* On success, `*ledger` is a close-on-exec descriptor or -1. It does not wait. */
bool clt_request_receive(int connection, struct clt_request *request, int *ledger);

void clt_reply_send(int connection, int64_t reply);
int64_t clt_reply_receive(int connection);

#endif
