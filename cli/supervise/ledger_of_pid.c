/* Finds the ledgers of a running process among its descriptors. */
#include "cli/supervise/ledger_of_pid.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

#define LEDGER_LINK "/memfd:" CLT_LEDGER_NAME " (deleted)"

struct search {
    struct clt_pid_ledger *found;
    pid_t only;      /* takes this process's ledger alone, unless 0 */
    const char *why; /* the reason that a ledger could not be read */
    int error;       /* errno, if the descriptors could not be listed */
};

/* Takes over `descriptor`. A process holds its ledger twice while it sends it. */
static void add_ledger(struct search *search, int descriptor)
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
                add_ledger(search, descriptor);
        }
    }
    closedir(folder);
}

static void explain(const struct search *search, pid_t pid)
{
    if (!clt_pid_is_running(pid))
        clt_print_error("there is no running process %d; it may have ended", pid);
    else if (search->error == EACCES || search->error == EPERM)
        clt_print_error("process %d is another user's, or forbids inspection; run this as its "
                        "user or as root",
                        pid);
    else if (search->error)
        clt_print_error("cannot list /proc/%d/fd: %s", pid, strerror(search->error));
    else if (search->why)
        clt_print_error("cannot read the ledger of process %d: %s", pid, search->why);
    else
        clt_print_error("process %d is not tracked, or has not called OpenCL yet; start it with "
                        "'cltrack PROGRAM', or with the library as a layer",
                        pid);
}

struct clt_pid_ledger *clt_pid_ledgers_open(pid_t pid, bool explains)
{
    struct search search = {0};
    search_process(&search, pid);

    /* A program may have closed every descriptor. A command above it still has its ledger. */
    search.only = pid;
    for (pid_t above = pid; !search.found && (above = clt_process_status(above).parent) > 0;)
        search_process(&search, above);

    if (!search.found && explains)
        explain(&search, pid);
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
