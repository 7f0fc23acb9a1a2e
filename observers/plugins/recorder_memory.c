/* Makes the memory through which a process passes its events, and hands it to the recorder. */
#include "observers/plugins/recorder_memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "config.h"
#include "core/channel/message.h"
#include "core/log.h"

static char channel[2 * sizeof(struct sockaddr_un)];

/* At load, because the program may clear its environment before its first OpenCL call. */
__attribute__((constructor(101))) static void find_recorder(void)
{
    const char *name = secure_getenv(CLT_RECORDER_VARIABLE);
    if (name && strlen(name) < sizeof channel)
        memcpy(channel, name, strlen(name) + 1);
}

bool clt_recorder_is_named(void)
{
    return channel[0] != '\0';
}

static void *map_file(int file, size_t size)
{
    /* Growing past RLIMIT_FSIZE would kill the process. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < size) {
        errno = EFBIG;
        return MAP_FAILED;
    }
    if (ftruncate(file, (off_t)size) != 0 || fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK) != 0)
        return MAP_FAILED;
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
}

static bool send_file(int file, uint32_t format)
{
    struct clt_request request = {
        .version = CLT_CHANNEL_VERSION, .type = CLT_REQUEST_OPEN, .argument = format};
    int connection = clt_channel_connect_to(channel, CLT_RECORDER_SOCKET);
    if (connection < 0)
        return false;
    bool sent = clt_request_send(connection, &request, file);
    close(connection);
    return sent;
}

void *clt_private_share_with_recorder(size_t size, uint32_t format)
{
    int saved_errno = errno;
    int file = memfd_create("cltrack-trace", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    void *memory = file >= 0 ? map_file(file, size) : MAP_FAILED;
    if (memory == MAP_FAILED) {
        clt_log("trace: process %d is not recorded, since it cannot have %zu KiB of shared memory: "
                "%s; raise its limits",
                getpid(), size >> 10, strerror(errno));
    } else if (!send_file(file, format)) {
        clt_log("trace: process %d is not recorded: the recorder has ended, or is out of its reach",
                getpid());
        munmap(memory, size);
        memory = MAP_FAILED;
    }
    if (file >= 0)
        close(file);
    errno = saved_errno;
    return memory == MAP_FAILED ? NULL : memory;
}
