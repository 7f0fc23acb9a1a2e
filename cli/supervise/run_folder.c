/* The folder through which descendants reach the command. */
#include "cli/supervise/run_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/channel/message.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"

/* A descriptor of the folder. Its lock tells a folder in use from one that a killed command left.
 */
static int locked = -1;

static char *make_in(const char *parent)
{
    uint64_t secret[2];
    if (!parent || *parent != '/' || getrandom(secret, sizeof secret, 0) != sizeof secret)
        return NULL;
    char *outer = clt_xasprintf("%s/cltrack-XXXXXX", parent);
    char *folder = NULL;
    if (mkdtemp(outer)) {
        folder = clt_xasprintf("%s/%016" PRIx64 "%016" PRIx64, outer, secret[0], secret[1]);
        if (mkdir(folder, S_IRWXU) != 0 || chmod(folder, ACCESSPERMS) != 0 ||
            chmod(outer, S_IRWXU | S_IXGRP | S_IXOTH) != 0) {
            clt_run_folder_remove(folder, NULL, NULL);
            folder = NULL;
        }
    }
    free(outer);
    return folder;
}

/* TMPDIR comes second, since it is often closed to other users. */
char *clt_run_folder_make(void)
{
    char *folder = make_in(P_tmpdir);
    if (!folder)
        folder = make_in(getenv("TMPDIR"));
    if (folder) {
        locked = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        fcntl(locked, F_SETLK, &(struct flock){.l_type = F_RDLCK});
    }
    return folder;
}

/* Everyone can read in /proc/net/unix where a socket was bound, so it moves in afterwards. */
bool clt_run_folder_bind(const char *folder, int socket, const char *name)
{
    if (!folder)
        return false;
    char *outer = clt_xcheck(strndup(folder, (size_t)(strrchr(folder, '/') - folder)));
    struct sockaddr_un outside, inside;
    socklen_t length = clt_socket_address(&outside, outer, name);
    free(outer);
    if (!length || !clt_socket_address(&inside, folder, name))
        return false;
    mode_t mask = umask(ACCESSPERMS);
    bool is_bound = bind(socket, (struct sockaddr *)&outside, length) == 0;
    umask(mask);
    return is_bound && rename(outside.sun_path, inside.sun_path) == 0 &&
           chmod(inside.sun_path, DEFFILEMODE) == 0;
}

int clt_listen(const char *folder, const char *name)
{
    int listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return -1;
    struct sockaddr_un address;
    bool is_bound = folder ? clt_run_folder_bind(folder, listener, name)
                           : bind(listener, (struct sockaddr *)&address,
                                  clt_socket_address(&address, NULL, name)) == 0;
    if (is_bound && listen(listener, SOMAXCONN) == 0)
        return listener;
    close(listener);
    return -1;
}

void clt_run_folder_remove(char *folder, void (*visit)(const char *name, int file, void *user),
                           void *user)
{
    if (!folder)
        return;
    if (locked >= 0)
        close(locked);
    locked = -1;
    char *closed = clt_xasprintf("%s~", folder);
    DIR *entries = rename(folder, closed) == 0 ? opendir(closed) : NULL;
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        char *path = clt_xasprintf("%s/%s", closed, entry->d_name);
        int file = visit && entry->d_type != DT_LNK ? clt_file_open_regular(path) : -1;
        if (file >= 0) {
            visit(entry->d_name, file, user);
            close(file);
        }
        unlink(path);
        free(path);
    }
    if (entries)
        closedir(entries);
    rmdir(closed);
    *strrchr(folder, '/') = '\0';
    rmdir(folder);
    free(closed);
    free(folder);
}
