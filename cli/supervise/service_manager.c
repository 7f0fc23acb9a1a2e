/* Socket activation, the watchdog and sd_notify(3), for a program that is the command's child. */
#include "cli/supervise/service_manager.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/supervise/run_folder.h"
#include "core/channel/message.h"
#include "report/support/xalloc.h"

#define NOTIFY_VARIABLE "NOTIFY_SOCKET"
#define RELAY_NAME "notify"
#define NOTIFICATION_MAX 65536
#define DESCRIPTORS_MAX 253 /* the kernel's limit for one message */

void clt_service_pass_variables(struct clt_child *child)
{
    static const char *const names[] = {"LISTEN_PID", "WATCHDOG_PID", "SYSTEMD_EXEC_PID"};
    char *ours = clt_xasprintf("%d", getpid());
    char *its = clt_xasprintf("%d", child->pid);
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        const char *value = getenv(names[index]);
        if (!value || strcmp(value, ours) != 0)
            continue;
        clt_environment_set(&child->environment, names[index], its);
        /* An optional second name of the process in LISTEN_PID. */
        if (index == 0)
            clt_environment_set(&child->environment, "LISTEN_PIDFDID", NULL);
    }
    free(ours);
    free(its);
}

static socklen_t manager_address(struct sockaddr_un *address)
{
    const char *name = getenv(NOTIFY_VARIABLE);
    if (!name || (*name != '@' && *name != '/'))
        return 0;
    return clt_socket_address(address, *name == '/' ? "" : NULL, name + 1);
}

int clt_service_open_relay(struct clt_child *child, const char *folder)
{
    struct sockaddr_un address;
    int relay = manager_address(&address) ? socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0) : -1;
    if (relay < 0)
        return -1;
    if (setsockopt(relay, SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int)) != 0 ||
        !clt_run_folder_bind(folder, relay, RELAY_NAME)) {
        close(relay);
        return -1;
    }
    clt_socket_address(&address, folder, RELAY_NAME);
    clt_environment_set(&child->environment, NOTIFY_VARIABLE, address.sun_path);
    return relay;
}

/* A program that names itself as the main process means the one that the manager started. */
static void translate(struct clt_strbuf *out, const char *text, const char *end, pid_t program)
{
    FILE *stream = clt_strbuf_open(out);
    char *claim = clt_xasprintf("MAINPID=%d", program);
    for (const char *stop; text < end; text = stop + 1) {
        stop = memchr(text, '\n', (size_t)(end - text));
        stop = stop ? stop : end;
        size_t length = (size_t)(stop - text);
        if (length == strlen(claim) && memcmp(text, claim, length) == 0)
            fprintf(stream, "MAINPID=%d", getpid());
        else
            fwrite(text, 1, length, stream);
        if (stop < end)
            fputc('\n', stream);
    }
    free(claim);
    clt_strbuf_close(out);
}

/* Another descendant keeps its own name, if the command has the privilege to send in it. */
static void send_on(int relay, struct msghdr *message, pid_t program)
{
    struct cmsghdr *credentials = CMSG_FIRSTHDR(message); /* the kernel puts these first */
    struct ucred sender;
    memcpy(&sender, CMSG_DATA(credentials), sizeof sender);
    if (sender.pid != program && sendmsg(relay, message, MSG_NOSIGNAL) >= 0)
        return;
    sender = (struct ucred){getpid(), getuid(), getgid()};
    memcpy(CMSG_DATA(credentials), &sender, sizeof sender);
    sendmsg(relay, message, MSG_NOSIGNAL);
}

static void close_descriptors(struct msghdr *message)
{
    const struct cmsghdr *rights = CMSG_NXTHDR(message, CMSG_FIRSTHDR(message));
    for (size_t at = 0; rights && CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
        int descriptor;
        memcpy(&descriptor, CMSG_DATA(rights) + at, sizeof descriptor);
        close(descriptor);
    }
}

void clt_service_relay(int relay, pid_t program)
{
    static char text[NOTIFICATION_MAX];
    while (relay >= 0) {
        _Alignas(struct cmsghdr) char
            control[CMSG_SPACE(sizeof(struct ucred)) + CMSG_SPACE(DESCRIPTORS_MAX * sizeof(int))];
        struct iovec body = {text, sizeof text};
        struct msghdr message = {.msg_iov = &body,
                                 .msg_iovlen = 1,
                                 .msg_control = control,
                                 .msg_controllen = sizeof control};
        ssize_t size = recvmsg(relay, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
        if (size < 0 || !CMSG_FIRSTHDR(&message))
            return;
        struct clt_strbuf translated;
        struct sockaddr_un address;
        translate(&translated, text, text + size, program);
        body = (struct iovec){translated.text, translated.size};
        message.msg_name = &address;
        message.msg_namelen = manager_address(&address);
        send_on(relay, &message, program);
        close_descriptors(&message);
        free(translated.text);
    }
}
