/* Keeps the folder of a recording, and stops short of filling its disk. */
#include "trace/record/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "core/atomic.h"
#include "core/log.h"
#include "report/support/xalloc.h"
#include "trace/names.h"

/* Left for the open parts to be closed in, and for the program. */
#define RESERVE_MAX (UINT64_C(64) << 20)
#define RESERVE_MIN (UINT64_C(512) << 10)

static const char *folder;
static char *mark;
static uint64_t reserve;
static unsigned parts;
static bool has_stopped;

static uint64_t free_space(void)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0 || disk.f_blocks == 0)
        return UINT64_MAX;
    return (uint64_t)disk.f_bavail * disk.f_frsize;
}

bool clt_folder_open(const char *path)
{
    folder = path;
    uint64_t half = free_space() / 2;
    reserve = half > RESERVE_MAX ? RESERVE_MAX : half < RESERVE_MIN ? RESERVE_MIN : half;
    mark = clt_xasprintf("%s/" CLT_TRACE_UNFINISHED_FILE, path);
    int file = open(mark, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        clt_log("trace: cannot record into '%s': %s; name another folder", path, strerror(errno));
    else
        close(file);
    return file >= 0;
}

char *clt_folder_name_part(pid_t process)
{
    return clt_xasprintf("%s/%d-%u", folder, process, clt_add(parts, 1));
}

bool clt_folder_has_room(void)
{
    if (free_space() < reserve && !clt_exchange(has_stopped, true))
        clt_log("trace: recording stops here, since the disk of '%s' is nearly full; the program "
                "goes on",
                folder);
    return !clt_load(has_stopped);
}

void clt_folder_fail(const char *part, const char *cause)
{
    clt_store(has_stopped, true);
    clt_log("trace: '%s' is lost, and recording stops here: %s; check that the disk is not full, "
            "and the quota and the limit on a file's size. The program goes on",
            part, cause);
}

bool clt_folder_close(bool is_whole)
{
    is_whole = is_whole && !has_stopped && unlink(mark) == 0;
    free(mark);
    return is_whole;
}
