/* The command's sockets, and the loop that serves them. */
#include "cli/supervise/collector.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <unistd.h>
#include <utlist.h>

#include "cli/supervise/child.h"
#include "cli/supervise/followed_process.h"
#include "cli/supervise/process_status.h"
#include "cli/supervise/run_folder.h"
#include "cli/supervise/signals.h"
#include "cli/supervise/unfollowed.h"
#include "cli/support/deadline.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

/* Kept free for the files that reports read and write. */
#define SPARE_DESCRIPTORS 48
#define CONNECTIONS_MAX 16
/* A tracked process takes two descriptors: its ledger and its pidfd. */
#define DESCRIPTORS_PER_PROCESS 2

/* The first is open to any user who knows the folder, and the second to this user alone. */
enum listener {
    IN_FOLDER,
    ABSTRACT,
    LISTENERS,
};

struct clt_collector {
    const struct clt_collector_setup *setup;
    struct clt_report *report;
    char *name;
    char *folder;
    int poller;
    int listeners[LISTENERS]; /* -1 for none */
    int signals;
    int watched;
    int connections[CONNECTIONS_MAX]; /* accepted and not yet answered; -1 where free */
    size_t connection_count;
    struct clt_followed *followed;
    size_t followed_count;
    size_t followed_max;
    struct clt_unfollowed unfollowed;
    size_t nested;
    double next_visit;
};

static void poll_for(struct clt_collector *collector, int operation, int descriptor,
                     uint32_t events)
{
    struct epoll_event event = {.events = events, .data.fd = descriptor};
    epoll_ctl(collector->poller, operation, descriptor, &event);
}

static void poll_listeners(struct clt_collector *collector, int operation, uint32_t events)
{
    for (int index = 0; index < LISTENERS; index++)
        poll_for(collector, operation, collector->listeners[index], events);
}

struct clt_collector *clt_collector_open(const struct clt_collector_setup *setup)
{
    uint64_t salt;
    if (getrandom(&salt, sizeof salt, GRND_NONBLOCK) != sizeof salt)
        salt = (uint64_t)(clt_now() * 1e9);
    size_t limit = clt_raise_descriptor_limit();
    size_t reserved = SPARE_DESCRIPTORS + CONNECTIONS_MAX;

    struct clt_collector *collector = clt_xcheck(malloc(sizeof *collector));
    *collector = (struct clt_collector){
        .setup = setup,
        .report = clt_report_new(setup->requests.options, setup->requests.suppressions),
        .signals = clt_signals_take(),
        .poller = epoll_create1(EPOLL_CLOEXEC),
        .watched = -1,
        .followed_max = 1 + (limit > reserved ? (limit - reserved) / DESCRIPTORS_PER_PROCESS : 0),
        .next_visit = INFINITY,
    };
    memset(collector->connections, -1, sizeof collector->connections);
    char *name = clt_xasprintf("cltrack-%d-%016" PRIx64, getpid(), salt);
    collector->folder = clt_run_folder_make();
    collector->name = clt_xasprintf("%s%s", name, collector->folder ? collector->folder : "");
    collector->listeners[IN_FOLDER] =
        collector->folder ? clt_listen(collector->folder, CLT_CHANNEL_SOCKET) : -1;
    collector->listeners[ABSTRACT] = clt_listen(NULL, name);
    free(name);
    if (collector->poller < 0 || collector->listeners[ABSTRACT] < 0) {
        clt_print_error("cannot listen on a Unix socket: %s; where that is forbidden, link the "
                        "program with -lcltrack",
                        strerror(errno));
        clt_report_free(clt_collector_close(collector));
        return NULL;
    }
    poll_listeners(collector, EPOLL_CTL_ADD, EPOLLIN);
    poll_for(collector, EPOLL_CTL_ADD, collector->signals, EPOLLIN);
    return collector;
}

const char *clt_collector_name(const struct clt_collector *collector)
{
    return collector->name;
}

const char *clt_collector_folder(const struct clt_collector *collector)
{
    return collector->folder;
}

void clt_collector_watch(struct clt_collector *collector, int descriptor)
{
    collector->watched = descriptor;
    poll_for(collector, EPOLL_CTL_ADD, descriptor, EPOLLIN);
}

size_t clt_collector_nested(const struct clt_collector *collector)
{
    return collector->nested;
}

static void stop_following(struct clt_collector *collector, struct clt_followed *process,
                           bool is_running)
{
    if (collector->setup->inspect)
        collector->setup->inspect(process->reader, collector->setup->user);
    if (process->pidfd >= 0)
        poll_for(collector, EPOLL_CTL_DEL, process->pidfd, 0);
    LL_DELETE(collector->followed, process);
    collector->followed_count--;
    clt_followed_close(process, collector->report, is_running);
}

/* The process that sent `request`, or NULL if it cannot be followed. Takes over `ledger`. */
static struct clt_followed *find_sender(struct clt_collector *collector, pid_t pid,
                                        const struct clt_request *request, int ledger)
{
    bool is_live = request->flags & CLT_REQUEST_LIVE;
    struct clt_followed *process;
    LL_SEARCH_SCALAR(collector->followed, process, pid, pid);
    if (process && process->identity == request->identity) {
        clt_followed_update(process, ledger, is_live);
        return process;
    }
    /* The same pid with another ledger: the process has called exec. */
    if (process)
        stop_following(collector, process, false);

    if (request->type != CLT_REQUEST_OPEN || collector->followed_count >= collector->followed_max) {
        clt_unfollowed_note(&collector->unfollowed, pid, request->identity);
        if (ledger >= 0)
            close(ledger);
        return NULL;
    }
    process = clt_followed_open(pid, ledger, is_live, collector->setup->samples);
    if (!process) {
        clt_unfollowed_note(&collector->unfollowed, pid, request->identity);
        return NULL;
    }
    LL_APPEND(collector->followed, process);
    collector->followed_count++;
    if (process->pidfd >= 0)
        poll_for(collector, EPOLL_CTL_ADD, process->pidfd, EPOLLIN);
    if (process->next_visit < collector->next_visit)
        collector->next_visit = process->next_visit;
    return process;
}

static void answer(struct clt_collector *collector, int connection)
{
    struct clt_request request;
    int ledger;
    if (!clt_request_receive(connection, &request, &ledger))
        return;
    if (request.type == CLT_REQUEST_NESTED) {
        if (ledger >= 0)
            close(ledger);
        collector->nested++;
        clt_reply_send(connection, 0);
        return;
    }
    struct clt_followed *sender =
        find_sender(collector, clt_channel_peer(connection).pid, &request, ledger);
    if (sender)
        clt_reply_send(connection,
                       clt_requests_answer(&collector->setup->requests, &request, sender->reader));
}

static int *find_connection(struct clt_collector *collector, int connection)
{
    for (size_t index = 0; index < CONNECTIONS_MAX; index++) {
        if (collector->connections[index] == connection)
            return &collector->connections[index];
    }
    return NULL;
}

/* While every slot is taken, further callers wait in the listener's backlog. */
static void accept_one(struct clt_collector *collector, int listener)
{
    int connection = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    if (connection < 0)
        return;
    struct ucred peer = clt_channel_peer(connection);
    if (listener == collector->listeners[ABSTRACT] && peer.uid != geteuid()) {
        /* Anyone can come here, so only a descendant leaves a mark on the report. */
        if (clt_pid_descends_from(peer.pid, getpid()))
            clt_unfollowed_note(&collector->unfollowed, peer.pid, 0);
        close(connection);
        return;
    }
    *find_connection(collector, -1) = connection;
    poll_for(collector, EPOLL_CTL_ADD, connection, EPOLLIN);
    if (++collector->connection_count == CONNECTIONS_MAX)
        poll_listeners(collector, EPOLL_CTL_MOD, 0);
}

static void hang_up(struct clt_collector *collector, int *slot)
{
    poll_for(collector, EPOLL_CTL_DEL, *slot, 0);
    close(*slot);
    *slot = -1;
    if (collector->connection_count-- == CONNECTIONS_MAX)
        poll_listeners(collector, EPOLL_CTL_MOD, EPOLLIN);
}

static void handle(struct clt_collector *collector, int descriptor)
{
    int *slot = find_connection(collector, descriptor);
    if (slot) {
        answer(collector, descriptor);
        hang_up(collector, slot);
    } else if (descriptor == collector->listeners[IN_FOLDER] ||
               descriptor == collector->listeners[ABSTRACT]) {
        accept_one(collector, descriptor);
    } else {
        struct clt_followed *process;
        LL_SEARCH_SCALAR(collector->followed, process, pidfd, descriptor);
        if (process)
            stop_following(collector, process, false);
    }
}

static void visit_those_due(struct clt_collector *collector)
{
    double now = clt_now();
    if (now < collector->next_visit)
        return;
    collector->next_visit = INFINITY;
    struct clt_followed *process;
    struct clt_followed *next;
    LL_FOREACH_SAFE (collector->followed, process, next) {
        if (process->next_visit <= now && !clt_followed_visit(process, collector->followed_count))
            stop_following(collector, process, false);
        else if (process->next_visit < collector->next_visit)
            collector->next_visit = process->next_visit;
    }
}

bool clt_collector_serve(struct clt_collector *collector, double deadline)
{
    while (clt_now() < deadline) {
        /* One event at a time, since handling one may close the descriptor of another. */
        struct epoll_event event;
        double wake = deadline < collector->next_visit ? deadline : collector->next_visit;
        if (epoll_wait(collector->poller, &event, 1, clt_milliseconds_until(wake)) == 1) {
            if (event.data.fd == collector->signals || event.data.fd == collector->watched)
                return true;
            handle(collector, event.data.fd);
        }
        visit_those_due(collector);
    }
    return false;
}

/* Every process waits for the call that is to fail, and it is enough that one of them made it. */
static void forgive_unreached_failure(struct clt_report *report)
{
    bool is_reached = false;
    for (size_t index = 0; index < report->process_count; index++) {
        const struct clt_report_process *process = report->processes[index];
        is_reached |= process->injected && !(process->gaps & CLT_GAP_FAIL_UNREACHED);
    }
    for (size_t index = 0; is_reached && index < report->process_count; index++)
        report->processes[index]->gaps &= ~(uint32_t)CLT_GAP_FAIL_UNREACHED;
}

struct clt_report *clt_collector_close(struct clt_collector *collector)
{
    /* From here on, a process that is still running reports by itself. */
    for (int index = 0; index < LISTENERS; index++)
        close(collector->listeners[index]);
    close(collector->watched);
    for (size_t index = 0; index < CONNECTIONS_MAX; index++) {
        if (collector->connections[index] >= 0)
            close(collector->connections[index]);
    }
    while (collector->followed)
        stop_following(collector, collector->followed,
                       clt_followed_is_running(collector->followed));

    struct clt_report *report = collector->report;
    clt_unfollowed_collect(&collector->unfollowed, collector->folder, collector->setup, report);
    forgive_unreached_failure(report);
    close(collector->poller);
    free(collector->name);
    free(collector);
    return report;
}
