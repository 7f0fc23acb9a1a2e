/* The report's fixed words. */
#include "report/names.h"

#include <string.h>

const char *clt_id_name(unsigned id)
{
    if (id < CLT_FINDING_COUNT)
        return clt_finding_name(id);
    return id == CLT_REPORT_CRASH ? "crash" : "hang";
}

const char *clt_id_meaning(unsigned id)
{
    static const char *const meanings[CLT_REPORT_ID_COUNT] = {
        [CLT_FINDING_LEAK] = "The program still held a reference after all its exit code ran.",
        [CLT_FINDING_DOUBLE_RELEASE] = "An object was released or freed with no reference held.",
        [CLT_FINDING_USE_AFTER_RELEASE] = "A dead handle was passed to a call.",
        [CLT_FINDING_WRONG_KIND] = "A call was given a handle of another kind.",
        [CLT_FINDING_STALE_ARGUMENT] =
            "A kernel was launched with an argument that was released since it was set.",
        [CLT_FINDING_KEPT_ALIVE_USE] =
            "A released object was used while a child kept it alive, which is not portable.",
        [CLT_FINDING_UNKNOWN_HANDLE] = "A call was given a handle whose creation was not seen.",
        [CLT_FINDING_LIVE] =
            "An object was held at a snapshot, or when the process ended abruptly.",
        [CLT_FINDING_GROWTH] = "The number of live objects from one site kept rising.",
        [CLT_REPORT_CRASH] = "The program crashed after a call was made to fail.",
        [CLT_REPORT_HANG] = "The program did not end after a call was made to fail.",
    };
    return meanings[id];
}

bool clt_id_is_misuse(unsigned id)
{
    return id >= CLT_FINDING_DOUBLE_RELEASE && id <= CLT_FINDING_UNKNOWN_HANDLE;
}

const char *clt_role_name(unsigned role)
{
    static const char *const names[CLT_ROLE_COUNT] = {
        [CLT_ROLE_USED] = "used",       [CLT_ROLE_RELEASED] = "released",
        [CLT_ROLE_CREATED] = "created", [CLT_ROLE_RETAINED] = "retained",
        [CLT_ROLE_OTHER] = "other",     [CLT_ROLE_INJECTED] = "injected",
    };
    return names[role];
}

const char *clt_end_name(unsigned end)
{
    static const char *const names[] = {
        [CLT_END_EXIT] = "exit", [CLT_END_ABRUPT] = "abrupt", [CLT_END_RUNNING] = "running"};
    return names[end];
}

const char *clt_kind_word(unsigned kind)
{
    return kind < CLT_KIND_COUNT ? clt_kind_name(kind) : "object";
}

const char clt_no_call_advice[] =
    "no OpenCL call seen, so nothing was checked. If the program does use OpenCL, it may reach its "
    "loader by DT_RPATH or an absolute path: try --attach=audit. `cltrack doctor` checks the "
    "loader "
    "and the drivers";

int clt_name_find(const char *name, const char *(*name_of)(unsigned), unsigned count)
{
    for (unsigned value = 0; name && value < count; value++) {
        if (strcmp(name, name_of(value)) == 0)
            return (int)value;
    }
    return -1;
}
