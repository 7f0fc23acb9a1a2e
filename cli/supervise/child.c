/* Starts the program in two steps. */
#include "cli/supervise/child.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/supervise/signals.h"
#include "cli/support/status.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

static struct rlimit original_limit;

size_t clt_raise_descriptor_limit(void)
{
    struct rlimit limit;
    if (!original_limit.rlim_max)
        getrlimit(RLIMIT_NOFILE, &original_limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){original_limit.rlim_max, original_limit.rlim_max});
    getrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur;
}

static bool receive(int connection, void *bytes, size_t size)
{
    return size == 0 ||
           TEMP_FAILURE_RETRY(recv(connection, bytes, size, MSG_WAITALL)) == (ssize_t)size;
}

/* Receives the size and entries of the environment. If exec fails, sends its errno back. */
static _Noreturn void wait_and_exec(const struct clt_child *child, int connection)
{
    struct clt_environment environment = {0};
    if (!receive(connection, &environment.size, sizeof environment.size))
        _exit(CLT_STATUS_FAILED);
    environment.entries = clt_xcheck(malloc(environment.size + 1));
    if (!receive(connection, environment.entries, environment.size))
        _exit(CLT_STATUS_FAILED);

    clt_environment_apply(&environment);
    if (child->prepare)
        child->prepare(child->user);
    if (original_limit.rlim_max)
        setrlimit(RLIMIT_NOFILE, &original_limit);
    clt_signals_restore();
    execvp(child->program[0], child->program);
    int error = errno;
    send(connection, &error, sizeof error, MSG_NOSIGNAL);
    _exit(CLT_STATUS_NOT_FOUND);
}

bool clt_child_fork(struct clt_child *child)
{
    int ends[2] = {-1, -1};
    child->pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (child->pid < 0)
        clt_print_error("cannot make a process for '%s': %s", child->program[0], strerror(errno));
    if (child->pid <= 0)
        close(ends[0]);
    if (child->pid == 0)
        wait_and_exec(child, ends[1]);
    close(ends[1]);
    child->connection = ends[0];
    return child->pid > 0;
}

static const char *way_out(const char *name, int error)
{
    bool is_here = access(name, F_OK) == 0;
    if (error == EACCES)
        return "it must be a file with permission to execute";
    if (error != ENOENT)
        return "check that it runs without cltrack";
    if (strchr(name, '/'))
        return is_here ? "its interpreter or dynamic linker is missing" : "check the path";
    if (is_here)
        return "put ./ before a program in this folder";
    return "it is not on PATH, nor a subcommand that 'cltrack --help' lists";
}

int clt_child_start(struct clt_child *child, enum clt_way ways, const struct clt_options *options,
                    const char *channel)
{
    struct clt_environment *environment = &child->environment;
    if (!clt_environment_attach(environment, ways, options, channel, child->program[0]))
        return clt_child_cancel(child);
    send(child->connection, &environment->size, sizeof environment->size, MSG_NOSIGNAL);
    send(child->connection, environment->entries, environment->size, MSG_NOSIGNAL);
    int error;
    if (!receive(child->connection, &error, sizeof error)) {
        close(child->connection);
        free(environment->entries);
        return CLT_STATUS_OK;
    }
    clt_child_cancel(child);
    clt_print_error("cannot run '%s': %s; %s", child->program[0], strerror(error),
                    way_out(child->program[0], error));
    return error == ENOENT ? CLT_STATUS_NOT_FOUND : CLT_STATUS_CANNOT_RUN;
}

int clt_child_cancel(struct clt_child *child)
{
    shutdown(child->connection, SHUT_RDWR);
    close(child->connection);
    free(child->environment.entries);
    waitpid(child->pid, NULL, 0);
    return CLT_STATUS_USAGE;
}
