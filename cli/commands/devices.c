/* `cltrack devices`: lists platforms and devices. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments/parse.h"
#include "cli/commands/commands.h"
#include "cli/commands/devices_output.h"
#include "cli/support/install.h"
#include "config.h"
#include "core/channel/message.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

enum flag {
    JSON,
    BEST,
    PLATFORM,
    TYPE,
    NAME,
    VENDOR,
    EXTENSION,
    MIN_VERSION,
};

static struct clt_extra_flag extras[] = {
    [JSON] = {"json", "", "print JSON", NULL},
    [BEST] = {"best", "", "only the device that clt_device_best would choose", NULL},
    [PLATFORM] = {"platform", "=TEXT", "only platforms with this in their name", NULL},
    [TYPE] = {"type", "=TYPE,...", "only these types: cpu, gpu, accelerator, custom", NULL},
    [NAME] = {"name", "=TEXT", "only devices with this in their name", NULL},
    [VENDOR] = {"vendor", "=TEXT", "only devices with this in their vendor", NULL},
    [EXTENSION] = {"extension", "=NAME,...", "only devices with all of these extensions", NULL},
    [MIN_VERSION] = {"min-version", "=X.Y", "only devices of this OpenCL version or later", NULL},
    {0},
};

static bool read_types(const char *list, cl_device_type *types)
{
    for (size_t length; list; list = list[length] ? list + length + 1 : NULL) {
        length = strcspn(list, ",");
        cl_device_type type = clt_device_type_named(list, length);
        if (!type) {
            clt_print_error("--type: '%.*s' is not cpu, gpu, accelerator or custom", (int)length,
                            list);
            return false;
        }
        *types |= type;
    }
    return true;
}

static __typeof__(clt_devices_walk) *load_module(void)
{
    /* The library must not take this process for a program to report on. */
    unsetenv(CLT_OPTIONS_VARIABLE);
    unsetenv(CLT_RUN_OPTIONS_VARIABLE);
    unsetenv(CLT_CHANNEL_VARIABLE);
    char *path = clt_install_path(CLT_MODULE_FOLDER "/devices.so");
    void *module = path ? dlopen(path, RTLD_NOW) : NULL;
    void *walk = module ? dlsym(module, "clt_devices_walk") : NULL;
    if (path && !walk)
        clt_print_error("cannot load %s: reinstall cltrack", dlerror());
    free(path);
    return (__typeof__(clt_devices_walk) *)walk;
}

static void note_failure(const char *platform, const char *message, void *user)
{
    ((struct clt_devices_output *)user)->has_failed = true;
    if (platform)
        clt_print_error("cannot list the devices of '%s': %s", platform, message);
    else
        clt_print_error("%s", message);
}

static int list(struct clt_devices_walk *walk)
{
    __typeof__(clt_devices_walk) *run_walk = load_module();
    if (!run_walk)
        return CLT_STATUS_FAILED;
    struct clt_devices_output output;
    clt_devices_output_open(&output, walk, extras[JSON].value != NULL);
    walk->failure = note_failure;
    if (!run_walk(walk)) {
        clt_print_error("--min-version: '%s' is not a version, such as 1.2", walk->version);
        return CLT_STATUS_USAGE;
    }
    if (!clt_devices_output_close(&output)) {
        clt_print_error("cannot write the list: %m");
        return CLT_STATUS_FAILED;
    }
    if (output.platform_count || output.has_failed)
        return output.has_failed ? CLT_STATUS_FAILED : CLT_STATUS_OK;
    if (walk->keeps_empty_platforms && !walk->filter.platform_name)
        clt_print_error("no OpenCL platform was found: install a driver, such as pocl-opencl-icd");
    else
        clt_print_error("no device matches: 'cltrack devices' lists all that there are");
    return CLT_STATUS_FAILED;
}

static int run(const struct clt_flags *flags)
{
    struct clt_devices_walk walk = {
        .filter = {.size = sizeof walk.filter,
                   .platform_name = extras[PLATFORM].value,
                   .name = extras[NAME].value,
                   .vendor = extras[VENDOR].value},
        .version = extras[MIN_VERSION].value,
        .best = extras[BEST].value != NULL,
        .keeps_empty_platforms = !extras[BEST].value,
    };
    if (*flags->operands) {
        clt_print_error("devices takes no operand, but got '%s'; --help lists the filters",
                        *flags->operands);
        return CLT_STATUS_USAGE;
    }
    if (!read_types(extras[TYPE].value, &walk.filter.type))
        return CLT_STATUS_USAGE;
    for (enum flag flag = TYPE; flag <= MIN_VERSION; flag++)
        walk.keeps_empty_platforms &= !extras[flag].value;
    char *extensions = clt_xasprintf("%s", extras[EXTENSION].value ? extras[EXTENSION].value : "");
    for (char *comma = extensions; (comma = strchr(comma, ','));)
        *comma = ' ';
    walk.filter.extensions = extensions;
    /* Leaving at once skips the library's report at exit. */
    _exit(list(&walk));
}

int clt_devices_main(int argc, char **argv)
{
    static const struct clt_syntax syntax = {
        .applies = clt_no_option_applies,
        .extras = extras,
        .usage = "Usage: cltrack devices [OPTION...]\n\n"
                 "Lists the OpenCL platforms and their devices. Filters combine.",
        .notes = "Names and vendors match in any case. The status is 1 if nothing is listed,\n"
                 "or if a driver fails.",
    };
    (void)argc;
    return clt_flags_run(argv, &syntax, run);
}
