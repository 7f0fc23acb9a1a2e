/* Gathers the key of a build. */
#include "wrappers/objects/programs/cache_key.h"

#include <stdlib.h>

#include "wrappers/objects/device.h"
#include "wrappers/objects/programs/headers.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Drivers and Intel's intercept layer add these to a build's options, or use them instead. */
static const char *const option_variables[] = {
    "AMD_OCL_BUILD_OPTIONS",        "AMD_OCL_BUILD_OPTIONS_APPEND", "AMD_OCL_LINK_OPTIONS",
    "AMD_OCL_LINK_OPTIONS_APPEND",  "CLI_AppendBuildOptions",       "CLOVER_EXTRA_BUILD_OPTIONS",
    "CLOVER_EXTRA_COMPILE_OPTIONS", "CLOVER_EXTRA_LINK_OPTIONS",    "OCLGRIND_BUILD_OPTIONS",
    "POCL_EXTRA_BUILD_FLAGS",
};

/* These change the code in other ways. */
static const char *const code_variables[] = {"POCL_KERNELLIB_NAME", "POCL_LLVM_CPU_NAME",
                                             "POCL_WORK_GROUP_METHOD"};

static bool write_device(FILE *key, clt_device device)
{
    struct clt_target target;
    /* A binary needs a device, and a sub-device may be released once its context is made. */
    if (!clt_is_held(device) || clt_target_of(device, &target) != CL_SUCCESS)
        return false;
    /* A driver's settings can change these two, which the source sees as macros. */
    const clt_device_caps *caps = &clt_device_facts_at(device.generation)->caps;
    clt_field_write_text(key, caps->c_version_text);
    clt_field_write_text(key, caps->extensions);
    clt_field_write_text(key, target.device);
    clt_field_write_text(key, target.driver);
    return true;
}

static bool write_key(FILE *key, struct clt_device_list list, const char *source,
                      const char *options)
{
    /* Another version may give the compiler other options, or describe parameters otherwise. */
    fprintf(key, "cltrack %s, %zu devices\n", clt_version(), list.count);
    for (size_t i = 0; i < list.count; i++) {
        if (!write_device(key, list.devices[i]))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(code_variables); i++)
        clt_field_write_text(key, getenv(code_variables[i]));
    const char *all_options[1 + COUNT_OF(option_variables)] = {options};
    for (size_t i = 0; i < COUNT_OF(option_variables); i++)
        all_options[1 + i] = getenv(option_variables[i]);
    for (size_t i = 0; i < COUNT_OF(all_options); i++)
        clt_field_write_text(key, all_options[i]);
    clt_field_write_text(key, source);
    return clt_headers_write(key, source, all_options, COUNT_OF(all_options));
}

struct clt_contents clt_cache_key(struct clt_device_list list, const char *source,
                                  const char *options)
{
    struct clt_contents key;
    FILE *stream = clt_contents_open(&key);
    bool is_certain = stream && write_key(stream, list, source, options);
    if (stream && clt_contents_close(stream, &key) && is_certain)
        return key;
    free(key.data);
    return (struct clt_contents){0};
}
