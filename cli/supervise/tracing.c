/* Starts and ends the recorder of a run with --trace, which is the program trace/record. */
#include "cli/supervise/tracing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/supervise/run_folder.h"
#include "cli/support/install.h"
#include "config.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"
#include "trace/built.h"
#include "trace/names.h"

static pid_t recorder;
static int connection = -1; /* to the recorder */

/* False with errno, which is ENOTEMPTY for a folder in use. */
static bool make_empty_folder(const char *path)
{
    if (mkdir(path, 0777) == 0)
        return true;
    DIR *folder = errno == EEXIST ? opendir(path) : NULL;
    if (!folder)
        return false;
    const struct dirent *entry = readdir(folder);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(folder);
    bool is_empty = !entry;
    closedir(folder);
    errno = ENOTEMPTY;
    return is_empty && access(path, W_OK) == 0;
}

static bool prepare_folder(const char *path)
{
    if (make_empty_folder(path))
        return true;
    clt_print_error("trace: cannot record into '%s': %s; %s", path, strerror(errno),
                    errno == ENOENT ? "make the folder above it first"
                                    : "name a new or empty folder, with %p for one to each run");
    return false;
}

/* In a session of its own, so that Ctrl-C and a hang-up leave it to clean up. */
static int spawn_recorder(char **arguments, int input, const int *listeners)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    for (int i = 0; i < CLT_RECORDER_LISTENERS; i++)
        posix_spawn_file_actions_adddup2(&files, listeners[i], CLT_RECORDER_FIRST_LISTENER + i);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    int error = posix_spawn(&recorder, arguments[0], &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static bool start_recorder(char *folder, const char *name, const char *run_folder)
{
    char *path = clt_install_path(CLT_MODULE_FOLDER "/" CLT_TRACE_RECORDER_FILE);
    if (!path)
        return false;
    int ends[2];
    int in_folder = run_folder ? clt_listen(run_folder, CLT_RECORDER_SOCKET) : -1;
    int abstract = clt_listen(NULL, name);
    int error;
    if (abstract >= 0 && socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        error = spawn_recorder((char *[]){path, folder, NULL}, ends[1],
                               (int[]){in_folder >= 0 ? in_folder : abstract, abstract});
        connection = ends[0];
        close(ends[1]);
    } else {
        error = errno;
    }
    if (in_folder >= 0)
        close(in_folder);
    if (abstract >= 0)
        close(abstract);
    if (error)
        clt_print_error("trace: cannot run '%s': %s", path, strerror(error));
    free(path);
    return !error;
}

bool clt_tracing_start(const struct clt_options *options, struct clt_environment *environment,
                       const char *run_folder)
{
    if (!CLT_TRACING_IS_BUILT) {
        clt_print_error("trace: this cltrack was built without babeltrace2; install "
                        "libbabeltrace2-dev, and build it again");
        return false;
    }
    uint64_t salt = 0;
    (void)!getrandom(&salt, sizeof salt, GRND_NONBLOCK);
    char name[64];
    snprintf(name, sizeof name, "cltrack-trace-%d-%016" PRIx64, getpid(), salt);
    if (!prepare_folder(options->trace) || !start_recorder(options->trace, name, run_folder))
        return false;

    if (TEMP_FAILURE_RETRY(recv(connection, &(char){0}, 1, 0)) != 1) {
        clt_print_error("trace: the recorder did not start, so the program is not run");
        close(connection);
        return false;
    }
    char *channel = clt_xasprintf("%s%s", name, run_folder ? run_folder : "");
    clt_environment_set(environment, CLT_RECORDER_VARIABLE, channel);
    free(channel);
    return true;
}

bool clt_tracing_stop(size_t processes)
{
    struct clt_recording_end end = {0};
    kill(recorder, SIGCONT);
    send(connection, "", 1, MSG_NOSIGNAL);
    /* A recorder that ends with that byte unread resets the connection, ahead of its own message.
     */
    ssize_t size;
    do
        size = recv(connection, &end, sizeof end, 0);
    while (size < 0 && (errno == EINTR || errno == ECONNRESET));
    close(connection);
    waitpid(recorder, NULL, 0);

    if (size != sizeof end)
        clt_print_error("trace: the recorder died, so the last events are lost");
    else if (end.processes < processes)
        clt_print_error("trace: %zu of %zu processes could not be recorded",
                        processes - end.processes, processes);
    return end.is_whole && end.processes >= processes;
}
