/* Sends and receives the channel's requests and replies. */
#include "core/channel/message.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

union one_descriptor {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
};

socklen_t clt_socket_address(struct sockaddr_un *address, const char *folder, const char *name)
{
    size_t start = folder ? strlen(folder) + 1 : 1;
    size_t length = strlen(name);
    if (length == 0 || start + length >= sizeof address->sun_path)
        return 0;
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (folder)
        *stpcpy(address->sun_path, folder) = '/';
    memcpy(address->sun_path + start, name, length);
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + start + length);
}

struct ucred clt_channel_peer(int connection)
{
    struct ucred peer = {.uid = (uid_t)-1};
    getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    return peer;
}

static int connect_to(const char *folder, const char *name)
{
    struct sockaddr_un address;
    socklen_t length = clt_socket_address(&address, folder, name);
    int connection = length ? socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0) : -1;
    if (connection < 0)
        return -1;
    /* Anyone can take over an abstract name, but only the command can have made the folder. */
    if (TEMP_FAILURE_RETRY(connect(connection, (struct sockaddr *)&address, length)) == 0 &&
        (folder || clt_channel_peer(connection).uid == geteuid()))
        return connection;
    close(connection);
    return -1;
}

int clt_channel_connect_to(const char *channel, const char *socket_in_folder)
{
    const char *folder = strchrnul(channel, '/');
    int connection = *folder ? connect_to(folder, socket_in_folder) : -1;
    char name[sizeof(struct sockaddr_un)] = "";
    if (connection >= 0 || (size_t)(folder - channel) >= sizeof name)
        return connection;
    memcpy(name, channel, (size_t)(folder - channel));
    return connect_to(NULL, name);
}

bool clt_request_send(int connection, const struct clt_request *request, int ledger)
{
    struct iovec body = {.iov_base = (void *)request, .iov_len = sizeof *request};
    struct msghdr message = {.msg_iov = &body, .msg_iovlen = 1};
    union one_descriptor control = {.bytes = {0}};
    if (ledger >= 0) {
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        control.header.cmsg_len = CMSG_LEN(sizeof ledger);
        memcpy(CMSG_DATA(&control.header), &ledger, sizeof ledger);
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
    }
    return TEMP_FAILURE_RETRY(sendmsg(connection, &message, MSG_NOSIGNAL)) == sizeof *request;
}

bool clt_request_receive(int connection, struct clt_request *request, int *ledger)
{
    struct iovec body = {.iov_base = request, .iov_len = sizeof *request};
    union one_descriptor control = {.bytes = {0}};
    /* Without its padding the buffer has room for one descriptor, so the kernel drops any more. */
    struct msghdr message = {.msg_iov = &body,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = CMSG_LEN(sizeof(int))};
    ssize_t size = recvmsg(connection, &message, MSG_CMSG_CLOEXEC | MSG_DONTWAIT | MSG_TRUNC);

    *ledger = -1;
    if (size >= 0 && control.header.cmsg_type == SCM_RIGHTS &&
        control.header.cmsg_len == CMSG_LEN(sizeof(int)))
        memcpy(ledger, CMSG_DATA(&control.header), sizeof *ledger);
    if (size == sizeof *request && request->version == CLT_CHANNEL_VERSION)
        return true;
    if (*ledger >= 0)
        close(*ledger);
    return false;
}

void clt_reply_send(int connection, int64_t reply)
{
    send(connection, &reply, sizeof reply, MSG_NOSIGNAL | MSG_DONTWAIT);
}

int64_t clt_reply_receive(int connection)
{
    int64_t reply;
    ssize_t size = TEMP_FAILURE_RETRY(recv(connection, &reply, sizeof reply, 0));
    return size == sizeof reply && reply >= 0 ? reply : CLT_REPLY_FAILED;
}
