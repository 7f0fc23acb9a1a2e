/* Builds the environment that puts a program under the tracker. */
#include "cli/supervise/environment.h"

#include <envz.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "cli/supervise/stand_in.h"
#include "cli/support/install.h"
#include "config.h"
#include "core/channel/message.h"
#include "core/options/parse.h"
#include "report/support/xalloc.h"

/*
 * An audit module makes glibc fix the size of static TLS before it loads the program's libraries.
 * This leaves room for those that need much: jemalloc, LeakSanitizer and ThreadSanitizer.
 */
#define STATIC_TLS_TUNABLE "glibc.rtld.optional_static_tls"
#define STATIC_TLS_BYTES "1048576"

/* A variable that holds a list of paths, and cltrack's place in it. */
struct path_list {
    const char *variable;
    const char *file;    /* in the library's folder */
    const char *pattern; /* matches the entry of any installation, such as an outer command's */
    bool goes_last;
};

/* The last layer is the closest to the program, so calls that other layers make are not blamed. */
static const struct path_list layers = {"OPENCL_LAYERS", CLT_LIBRARY_FILE, "*libcltrack.so*", true};
static const struct path_list search_path = {"LD_LIBRARY_PATH", CLT_MODULE_FOLDER "/loader",
                                             "*/" CLT_MODULE_FOLDER "/loader", false};
static const struct path_list auditors = {"LD_AUDIT", CLT_MODULE_FOLDER "/audit.so",
                                          "*/" CLT_MODULE_FOLDER "/audit.so", false};

void clt_environment_set(struct clt_environment *environment, const char *name, const char *value)
{
    if (envz_add(&environment->entries, &environment->size, name, value) != 0)
        clt_xcheck(NULL);
}

void clt_environment_apply(const struct clt_environment *environment)
{
    for (char *entry = NULL; (entry = argz_next(environment->entries, environment->size, entry));) {
        if (strchr(entry, '='))
            putenv(entry);
        else
            unsetenv(entry);
    }
}

/* Appends `entry` to `*list`, which is NULL while it has no entry. An empty entry is one too. */
static void append(char **list, const char *entry)
{
    char *longer = clt_xasprintf("%s%s%s", *list ? *list : "", *list ? ":" : "", entry);
    free(*list);
    *list = longer;
}

static void append_others(char **joined, const struct path_list *list)
{
    const char *current = getenv(list->variable);
    if (!current || !*current)
        return;
    char *copy = clt_xcheck(strdup(current));
    for (char *rest = copy; rest;) {
        const char *entry = strsep(&rest, ":");
        if (fnmatch(list->pattern, entry, 0) != 0)
            append(joined, entry);
    }
    free(copy);
}

/* `before`, which may be NULL, is further entries to go in front. */
static bool join_list(struct clt_environment *environment, const struct path_list *list,
                      const char *before)
{
    char *ours = clt_install_list_path(list->file);
    if (!ours)
        return false;
    char *joined = before ? clt_xcheck(strdup(before)) : NULL;
    if (!list->goes_last)
        append(&joined, ours);
    append_others(&joined, list);
    if (list->goes_last)
        append(&joined, ours);
    clt_environment_set(environment, list->variable, joined);
    free(joined);
    free(ours);
    return true;
}

static bool add_stand_ins(struct clt_environment *environment, const char *program)
{
    static const char *const names[] = {"libOpenCL.so", "libOpenCL.so.1"};
    char *folders = NULL;
    clt_environment_set(environment, CLT_STAND_IN_VARIABLE, NULL);
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        char *carrier = clt_stand_in_for(names[index], program);
        if (!carrier)
            continue;
        clt_environment_set(environment, CLT_STAND_IN_VARIABLE, carrier);
        *strrchr(carrier, '/') = '\0';
        append(&folders, carrier);
        free(carrier);
    }
    bool is_joined = join_list(environment, &search_path, folders);
    free(folders);
    return is_joined;
}

static void raise_static_tls(struct clt_environment *environment)
{
    const char *current = getenv("GLIBC_TUNABLES");
    if (current && strstr(current, STATIC_TLS_TUNABLE "="))
        return;
    char *tunables = current && *current ? clt_xcheck(strdup(current)) : NULL;
    append(&tunables, STATIC_TLS_TUNABLE "=" STATIC_TLS_BYTES);
    clt_environment_set(environment, "GLIBC_TUNABLES", tunables);
    free(tunables);
}

bool clt_environment_attach(struct clt_environment *environment, enum clt_way ways,
                            const struct clt_options *options, const char *channel,
                            const char *program)
{
    if ((ways & CLT_WAY_LAYER) && !join_list(environment, &layers, NULL))
        return false;
    if ((ways & CLT_WAY_STAND_IN) && !add_stand_ins(environment, program))
        return false;
    /*
     * Behind the stand-in, nothing depends on the Khronos loader, so its destructor would shut it
     * down before those of plug-ins that still release objects. This keeps it working to the end.
     */
    if ((ways & CLT_WAY_STAND_IN) && !getenv("OCL_ICD_FORCE_LEGACY_TERMINATION"))
        clt_environment_set(environment, "OCL_ICD_FORCE_LEGACY_TERMINATION", "1");
    if (options->audit) {
        if (!join_list(environment, &auditors, NULL))
            return false;
        raise_static_tls(environment);
    }

    /* The user's options are among the resolved ones. Left in place, they would resolve again. */
    char *text = clt_xcheck(clt_options_format(options));
    clt_environment_set(environment, CLT_OPTIONS_VARIABLE, NULL);
    clt_environment_set(environment, CLT_RUN_OPTIONS_VARIABLE, text);
    clt_environment_set(environment, CLT_CHANNEL_VARIABLE, channel);
    free(text);
    return true;
}
