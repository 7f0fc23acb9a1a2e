/* Finds the ledgers of a running process among its descriptors. */
#include "cli/supervise/ledger_of_pid.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "cli/support/deadline.h"
#include "report/formats/text_format.h"
#include "report/support/file.h"

#define LEDGER_LINK "/memfd:" CLT_LEDGER_NAME " (deleted)"
#define STAT_SIZE_MAX 4096

struct search {
    struct clt_pid_ledger *found;
    pid_t only;      /* takes this process's ledger alone, unless 0 */
    const char *why; /* a ledger could not be read */
    int error;       /* of the first refusal */
};

bool clt_pid_ledgers_read_pid(const char *command, char **operands, pid_t *pid)
{
    if (!operands[0] || operands[1]) {
        clt_print_error("%s takes one pid; see 'cltrack %s --help'", command, command);
        return false;
    }
    char *end;
    long value = strtol(operands[0], &end, 10);
    if (!isdigit((unsigned char)operands[0][0]) || *end || value < 1 || value > INT_MAX) {
        clt_print_error("'%s' is not a pid; pgrep finds one by name", operands[0]);
        return false;
    }
    *pid = (pid_t)value;
    return true;
}

/* Returns the parent of a process, 0 if it has none, or -1 if it has ended. */
static pid_t parent_of(pid_t pid)
{
    char *path = clt_xasprintf("/proc/%d/stat", pid);
    size_t size;
    char *text = clt_file_read(path, STAT_SIZE_MAX, &size);
    /* The line is "PID (NAME) STATE PARENT ...", and the name may hold anything. */
    const char *rest = text ? strrchr(text, ')') : NULL;
    pid_t parent = -1;
    if (rest && strlen(rest) > strlen(") S ") && rest[2] != 'Z' && rest[2] != 'X')
        parent = (pid_t)strtol(rest + strlen(") S "), NULL, 10);
    free(text);
    free(path);
    return parent;
}

bool clt_pid_ledgers_is_running(pid_t pid)
{
    return parent_of(pid) >= 0;
}

/* Takes over `descriptor`. A process holds its ledger twice while it sends it. */
static void consider(struct search *search, int descriptor)
{
    struct clt_reader *reader = clt_reader_open(descriptor, &search->why);
    if (reader) {
        struct clt_ledger_header header = clt_reader_header(reader);
        struct clt_pid_ledger *ledger;
        LL_SEARCH_SCALAR(search->found, ledger, identity, header.identity);
        if (!ledger && (!search->only || search->only == header.pid)) {
            ledger = clt_xcheck(malloc(sizeof *ledger));
            *ledger = (struct clt_pid_ledger){descriptor, header.identity, reader, NULL};
            LL_APPEND(search->found, ledger);
            return;
        }
        clt_reader_close(reader);
    }
    close(descriptor);
}

static void search_process(struct search *search, pid_t pid)
{
    char *path = clt_xasprintf("/proc/%d/fd", pid);
    DIR *folder = opendir(path);
    if (!folder && !search->only)
        search->error = errno;
    free(path);
    if (!folder)
        return;
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        char link[sizeof LEDGER_LINK + 1] = "";
        if (readlinkat(dirfd(folder), entry->d_name, link, sizeof link - 1) < 0) {
            if (errno == EACCES && !search->only)
                search->error = errno;
        } else if (strcmp(link, LEDGER_LINK) == 0) {
            int descriptor =
                openat(dirfd(folder), entry->d_name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
            if (descriptor >= 0)
                consider(search, descriptor);
        }
    }
    closedir(folder);
}

static char *explain(const struct search *search, pid_t pid)
{
    if (!clt_pid_ledgers_is_running(pid))
        return clt_xasprintf("there is no running process %d; it may have ended", pid);
    if (search->error == EACCES || search->error == EPERM)
        return clt_xasprintf("process %d is another user's, or forbids inspection; run this as its "
                             "user or as root",
                             pid);
    if (search->error)
        return clt_xasprintf("cannot list /proc/%d/fd: %s", pid, strerror(search->error));
    if (search->why)
        return clt_xasprintf("cannot read the ledger of process %d: %s", pid, search->why);
    return clt_xasprintf("process %d is not tracked, or has not called OpenCL yet; start it with "
                         "'cltrack PROGRAM', or with the library as a layer",
                         pid);
}

struct clt_pid_ledger *clt_pid_ledgers_open(pid_t pid, char **error)
{
    struct search search = {0};
    search_process(&search, pid);

    /* A program may have closed every descriptor. A command above it still has its ledger. */
    search.only = pid;
    for (pid_t above = parent_of(pid); !search.found && above > 0; above = parent_of(above))
        search_process(&search, above);

    if (!search.found)
        *error = explain(&search, pid);
    return search.found;
}

void clt_pid_ledgers_close(struct clt_pid_ledger *ledgers)
{
    while (ledgers) {
        struct clt_pid_ledger *next = ledgers->next;
        clt_reader_close(ledgers->reader);
        close(ledgers->descriptor);
        free(ledgers);
        ledgers = next;
    }
}
