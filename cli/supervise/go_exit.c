/* Knows a Go program by its executable, and judges its end. */
#include "cli/supervise/go_exit.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/elf_file.h"
#include "report/support/xalloc.h"

#define GO_SECTION ".go.buildinfo"
/* Go code that is linked into another program starts in a function such as _rt0_amd64_linux_lib. */
#define ENTRY_PREFIX "_rt0_"
#define LIBRARY_ENTRY ENTRY_PREFIX "*_lib"

/* Go keeps its functions' names for tracebacks, also in a stripped file. */
static bool has_library_entry(Elf *elf)
{
    size_t size = 0;
    const char *start = elf_rawfile(elf, &size);
    for (const char *at = start; at; at++) {
        at = memmem(at, size - (size_t)(at - start), ENTRY_PREFIX, strlen(ENTRY_PREFIX));
        if (!at)
            return false;
        if (memchr(at, '\0', size - (size_t)(at - start)) && fnmatch(LIBRARY_ENTRY, at, 0) == 0)
            break;
    }
    return true;
}

struct clt_go_program clt_go_program_of(pid_t pid)
{
    char *path = clt_xasprintf("/proc/%d/exe", pid);
    struct clt_elf *file = clt_elf_open(path);
    struct clt_go_program program = {.is_go = file && clt_elf_has_section(file, GO_SECTION) &&
                                              !has_library_entry(file->elf)};
    if (program.is_go)
        program.at_start = clt_process_status(pid);
    clt_elf_close(file);
    free(path);
    return program;
}

enum clt_go_end clt_go_end_of(const struct clt_go_program *program, pid_t pid, int pidfd)
{
    struct clt_process_status now = clt_process_status(pid);
    int status = clt_ended_wait_status(pid, pidfd);
    if (status < 0)
        return CLT_GO_UNKNOWN;
    /* After an exec, the status is another program's. */
    bool has_changed = now.is_zombie && strcmp(now.name, program->at_start.name) != 0;
    return status == 0 && !has_changed ? CLT_GO_RETURNED : CLT_GO_ABRUPT;
}
