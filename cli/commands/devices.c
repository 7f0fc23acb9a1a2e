/* `cltrack devices`: lists platforms and devices. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/commands/devices_output.h"
#include "cli/support/install.h"
#include "config.h"
#include "core/channel/message.h"
#include "report/formats/text_format.h"

#define FLAGS(FLAG)                                                                                \
    FLAG(bool, json, false, "json", CLT_VALUE_SWITCH, "", "print JSON")                            \
    FLAG(bool, best, false, "best", CLT_VALUE_SWITCH, "",                                          \
         "only the device that clt_device_best would choose")                                      \
    FLAG(char *, platform, NULL, "platform", CLT_VALUE_TEXT, "=TEXT",                              \
         "only platforms with this in their name")                                                 \
    FLAG(unsigned, types, 0, "type", CLT_VALUE_WORD_SET, "=TYPE,...", "only these types",          \
         .refusal = "is not a type of device", .words = clt_device_type_names)                     \
    FLAG(char *, name, NULL, "name", CLT_VALUE_TEXT, "=TEXT",                                      \
         "only devices with this in their name")                                                   \
    FLAG(char *, vendor, NULL, "vendor", CLT_VALUE_TEXT, "=TEXT",                                  \
         "only devices with this in their vendor")                                                 \
    FLAG(char *, extensions, NULL, "extension", CLT_VALUE_TEXT, "=NAME,...",                       \
         "only devices with all of these extensions")                                              \
    FLAG(char *, version, NULL, "min-version", CLT_VALUE_TEXT, "=X.Y",                             \
         "only devices of this OpenCL version or later")
CLT_DEFINE_FLAGS(FLAGS);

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

static int list(struct clt_devices_walk *walk, bool as_json)
{
    __typeof__(clt_devices_walk) *run_walk = load_module();
    if (!run_walk)
        return CLT_STATUS_FAILED;
    struct clt_devices_output output;
    clt_devices_output_open(&output, walk, as_json);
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

static int run(struct clt_arguments *arguments)
{
    struct flags *flags = arguments->flags;
    bool filters_devices = flags->best || flags->types || flags->name || flags->vendor ||
                           flags->extensions || flags->version;
    struct clt_devices_walk walk = {
        .filter = {.size = sizeof walk.filter,
                   .platform_name = flags->platform,
                   .name = flags->name,
                   .vendor = flags->vendor,
                   .extensions = flags->extensions},
        .version = flags->version,
        .best = flags->best,
        .keeps_empty_platforms = !filters_devices,
    };
    for (size_t index = 0; clt_device_type_names[index]; index++)
        walk.filter.type |= flags->types >> index & 1 ? clt_device_types[index] : 0;
    for (char *comma = flags->extensions; comma && (comma = strchr(comma, ','));)
        *comma = ' ';
    /* Leaving at once skips the library's report at exit. */
    _exit(list(&walk, flags->json));
}

const struct clt_command clt_devices_command = {
    .name = "devices",
    .summary = "list the OpenCL platforms and devices",
    .synopsis = "[OPTION...]",
    .description = "Lists the OpenCL platforms and their devices. Filters combine.",
    .notes = "Names and vendors match in any case. The status is 1 if nothing is listed,\n"
             "or if a driver fails.",
    .flags = &own_flags,
    .operand_error = "devices takes no operand",
    .run = run,
};
