/* The report's fixed words. */
#include "report/names.h"

#include <string.h>

const char *clt_id_name(unsigned id)
{
    return clt_finding_traits[id].name;
}

const struct clt_role_words clt_roles[CLT_ROLE_COUNT] = {
    [CLT_ROLE_USED] = {"used", NULL},
    [CLT_ROLE_RELEASED] = {"released", "released by"},
    [CLT_ROLE_CREATED] = {"created", "created by"},
    [CLT_ROLE_RETAINED] = {"retained", "retained by"},
    [CLT_ROLE_CONTEXT] = {"context", "its context created by"},
    [CLT_ROLE_OTHER] = {"other", NULL},
    [CLT_ROLE_OTHER_CONTEXT] = {"other_context", "the other's context created by"},
    [CLT_ROLE_INJECTED] = {"injected", "after the injected failure of"},
};

const char *clt_role_heading(unsigned id, enum clt_role role)
{
    if (role == CLT_ROLE_USED)
        return clt_finding_traits[id].used;
    return role == CLT_ROLE_OTHER ? clt_finding_traits[id].other : clt_roles[role].label;
}

const char *clt_kind_word(unsigned kind)
{
    return kind < CLT_KIND_COUNT ? clt_kind_name(kind) : "object";
}

const char *clt_language_name(unsigned language)
{
    static const char *const names[CLT_LANGUAGE_COUNT] = {[CLT_LANGUAGE_NATIVE] = "native",
                                                          [CLT_LANGUAGE_PYTHON] = "python",
                                                          [CLT_LANGUAGE_JAVA] = "java"};
    return names[language];
}

const char clt_no_call_advice[] =
    "no OpenCL call seen, so nothing was checked. If the program does use OpenCL, it may reach its "
    "loader by DT_RPATH or an absolute path: try --attach=audit. `cltrack doctor` checks the "
    "loader and the drivers";

const char clt_left_out_advice[] =
    "this report is incomplete: a file was left out of the merge, so its findings are missing";

int clt_name_find(const char *name, const char *(*name_of)(unsigned), unsigned count)
{
    for (unsigned value = 0; name && value < count; value++) {
        if (strcmp(name, name_of(value)) == 0)
            return (int)value;
    }
    return -1;
}
