/* Saves and loads programs. */
#include "wrappers/objects/programs/saved.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "wrappers/objects/arguments/parameters.h"
#include "wrappers/objects/device.h"
#include "wrappers/objects/programs/background.h"

cl_int clt_target_of(clt_device device, struct clt_target *target)
{
    const struct clt_device_facts *facts = clt_device_facts_at(device.generation);
    const clt_platform_caps *platform =
        facts ? clt_platform_capabilities(facts->caps.platform) : NULL;
    if (!platform)
        return clt_failure_code();
    snprintf(target->device, sizeof target->device, "%s", facts->caps.name);
    snprintf(target->driver, sizeof target->driver, "%s %s (%s; %s)", platform->name,
             facts->caps.driver_version, facts->caps.version_text, platform->version_text);
    return CL_SUCCESS;
}

static const clt_binary *binary_for(clt_device device, const clt_binary *binaries, size_t count)
{
    /* PoCL lists the root device for a program that was built for a sub-device. */
    clt_object_id root = clt_ancestor_at(device.generation, CLT_DEVICE);
    const clt_binary *found = NULL;
    for (size_t i = 0; i < count; i++) {
        clt_object_id owner = binaries[i].device.generation;
        if (binaries[i].size && (owner == device.generation || (owner == root && !found)))
            found = &binaries[i];
    }
    return found;
}

static cl_int add_binary(FILE *stream, clt_device device, const clt_binary *binary)
{
    struct clt_target target;
    CLT_TRY(clt_target_of(device, &target));
    struct clt_field bytes = {(const char *)binary->bytes, binary->size};
    clt_saved_add(stream, &(struct clt_saved_binary){target.device, target.driver, bytes});
    return CL_SUCCESS;
}

static cl_int pack(clt_program program, struct clt_device_list list, const clt_binary *binaries,
                   size_t count, struct clt_field key, struct clt_contents *file)
{
    for (size_t i = 0; i < list.count; i++) {
        if (!binary_for(list.devices[i], binaries, count))
            return CL_SUCCESS;
    }
    char *parameters = clt_parameters_describe(program);
    if (!parameters && key.size)
        return CL_SUCCESS;
    FILE *stream = clt_saved_begin(file, key, parameters);
    free(parameters);
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; stream && i < list.count && status == CL_SUCCESS; i++)
        status = add_binary(stream, list.devices[i], binary_for(list.devices[i], binaries, count));
    if (!stream || !clt_saved_end(stream, file))
        return clt_fail_for_memory(CLT_FN_clGetProgramInfo);
    return status;
}

cl_int clt_program_pack(clt_program program, struct clt_device_list list, struct clt_field key,
                        struct clt_contents *file)
{
    *file = (struct clt_contents){0};
    size_t count;
    clt_binary *binaries = clt_program_binaries(program, &count);
    cl_int status = binaries ? pack(program, list, binaries, count, key, file) : clt_failure_code();
    free(binaries);
    return status;
}

/* Leaves `found` as it is if there is no binary for its device. */
static cl_int find_binary(const struct clt_saved *saved, clt_binary *found)
{
    struct clt_target target;
    CLT_TRY(clt_target_of(found->device, &target));
    struct clt_field rest = saved->binaries;
    for (struct clt_saved_binary binary; !found->bytes && clt_saved_next(&rest, &binary);) {
        if (strcmp(binary.device, target.device) == 0 &&
            strcmp(binary.driver, target.driver) == 0) {
            found->bytes = (const unsigned char *)binary.bytes.data;
            found->size = binary.bytes.size;
        }
    }
    return CL_SUCCESS;
}

static clt_program build(clt_context context, struct clt_device_list list, clt_binary *binaries,
                         const struct clt_saved *saved, const char *options)
{
    for (size_t i = 0; i < list.count; i++) {
        binaries[i].device = list.devices[i];
        if (find_binary(saved, &binaries[i]) != CL_SUCCESS)
            return CLT_FAILED(clt_program);
        if (!binaries[i].bytes)
            return (clt_program){0};
    }
    return clt_program_build_binaries(context, binaries, list.count, options);
}

clt_program clt_program_unpack(clt_context context, struct clt_device_list list,
                               const struct clt_saved *saved, const char *options)
{
    clt_binary *binaries =
        clt_array_new(list.count, sizeof *binaries, CLT_FN_clCreateProgramWithBinary);
    clt_program program =
        binaries ? build(context, list, binaries, saved, options) : CLT_FAILED(clt_program);
    free(binaries);
    if (program.id && *saved->parameters)
        clt_parameters_restore(program, saved->parameters);
    return program;
}

static const struct clt_api_call save_call = {"clt_program_save", CLT_FN_clGetProgramInfo};

static cl_int write_file(const char *path, const struct clt_contents *file)
{
    if (!file->data)
        return clt_fail_in(CL_INVALID_DEVICE, save_call,
                           "the program has no binary for that device");
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return clt_fail_in(CL_INVALID_VALUE, save_call, "cannot write '%s': it is no regular file",
                           path);
    int error = clt_file_replace(path, file);
    if (error)
        return clt_fail_in(CL_INVALID_VALUE, save_call, "cannot write '%s': %s", path,
                           strerror(error));
    return CL_SUCCESS;
}

cl_int clt_program_save(clt_program program, clt_device device, const char *path)
{
    CLT_TRY(clt_program_use(program, save_call.function));
    CLT_TRY(CLT_USE(device, save_call.function));
    if (!path)
        return clt_fail_in(CL_INVALID_VALUE, save_call, "the path is NULL");
    struct clt_contents file;
    cl_int status = clt_program_pack(program, (struct clt_device_list){&device, 1},
                                     (struct clt_field){0}, &file);
    status = status ? status : write_file(path, &file);
    free(file.data);
    return status;
}

static const struct clt_api_call load_call = {"clt_program_load", CLT_FN_clCreateProgramWithBinary};

static cl_int fail_as_foreign(const char *path, const struct clt_saved *saved, clt_device device)
{
    struct clt_target ours;
    CLT_TRY(clt_target_of(device, &ours));
    struct clt_field rest = saved->binaries;
    struct clt_saved_binary theirs = {.device = "", .driver = ""};
    while (strcmp(theirs.device, ours.device) != 0 && clt_saved_next(&rest, &theirs))
        continue;
    bool is_device = strcmp(theirs.device, ours.device) != 0;
    return clt_fail_in(CL_INVALID_BINARY, load_call,
                       "'%s' was saved for the %s '%s', not '%s': build the program anew", path,
                       is_device ? "device" : "driver", is_device ? theirs.device : theirs.driver,
                       is_device ? ours.device : ours.driver);
}

/*
 * Other drivers refuse what is not theirs, but rusticl of Mesa 22 and 23 aborts. Its binaries start
 * with three words: 1, the size of the rest, and a type.
 */
static bool would_abort(clt_device device, const struct clt_contents *file)
{
    struct clt_target target;
    if (clt_target_of(device, &target) != CL_SUCCESS ||
        (!strstr(target.driver, "rusticl 22.") && !strstr(target.driver, "rusticl 23.")))
        return false;
    uint32_t words[3] = {0};
    if (file->size >= sizeof words)
        memcpy(words, file->data, sizeof words);
    return words[0] != 1 || words[1] > file->size - sizeof words;
}

static clt_program load_bare(clt_context context, clt_device device, const char *path,
                             const struct clt_contents *file, const char *options)
{
    bool is_refused = would_abort(device, file);
    if (!is_refused) {
        clt_binary binary = {device, (const unsigned char *)file->data, file->size};
        clt_program program = clt_program_build_binaries(context, &binary, 1, options);
        if (program.id || clt_failure_code() != CL_INVALID_BINARY)
            return program;
    }
    /* The driver's refusal has had its finding. */
    __typeof__(clt_fail) *fail = is_refused ? clt_fail : clt_fail_quietly;
    fail(CL_INVALID_BINARY, load_call.function,
         "'%s' is neither a saved program nor a binary for this device and driver: build the "
         "program anew",
         path);
    return CLT_FAILED(clt_program);
}

static clt_program load(clt_context context, clt_device device, const char *path,
                        const struct clt_contents *file, const char *options)
{
    static const char *const faults[] = {
        [CLT_SAVED_CUT] = "is cut short",
        [CLT_SAVED_DAMAGED] = "is damaged",
        [CLT_SAVED_LATER] = "has the format of a later cltrack",
    };
    struct clt_saved saved;
    enum clt_saved_status status = clt_saved_parse(file, &saved);
    if (status == CLT_SAVED_BARE)
        return load_bare(context, device, path, file, options);
    if (status != CLT_SAVED_WHOLE) {
        clt_fail_in(CL_INVALID_BINARY, load_call, "'%s' %s: build the program anew", path,
                    file->size ? faults[status] : "is empty");
        return CLT_FAILED(clt_program);
    }
    clt_program program =
        clt_program_unpack(context, (struct clt_device_list){&device, 1}, &saved, options);
    if (!clt_is_empty(program.id, program.generation))
        return program;
    fail_as_foreign(path, &saved, device);
    return CLT_FAILED(clt_program);
}

clt_program clt_program_load(clt_context context, clt_device device, const char *path,
                             const char *options)
{
    struct clt_contents file = {0};
    bool is_read = CLT_USE(context, load_call.function) == CL_SUCCESS &&
                   clt_file_read(path, &file, load_call) == CL_SUCCESS &&
                   CLT_USE(device, load_call.function) == CL_SUCCESS;
    clt_program program =
        is_read ? load(context, device, path, &file, options) : CLT_FAILED(clt_program);
    free(file.data);
    return program;
}
