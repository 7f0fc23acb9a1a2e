/* `cltrack devices` agrees with clinfo. */
#include <string.h>

#include <cltrack/objects.h>

#include "tests/objects/each_driver.h"
#include "tests/support/findings.h"

/* A line of `clinfo --raw` is an optional "[PLATFORM/DEVICE]", a name and its value. */
static char *value_of(const char *listing, const char *name)
{
    const char *line = strstr(listing, text_format(" %s ", name));
    if (!line)
        return "";
    line += strlen(name) + 1;
    return clt_text_simplify(kept(strndup(line, strcspn(line, "\n"))));
}

static const char *as_text(const json_t *value)
{
    if (json_is_boolean(value))
        return json_is_true(value) ? "CL_TRUE" : "CL_FALSE";
    if (json_is_integer(value))
        return text_format("%lld", json_integer_value(value));
    if (!json_is_array(value))
        return json_string_value(value);
    char *words = text_format("%s", "");
    for (size_t i = 0; i < json_array_size(value); i++)
        words = text_format("%s %s", words, json_string_value(json_array_get(value, i)));
    return clt_text_simplify(words);
}

static void compare(const json_t *platform, const char *listing, const char *path, const char *name)
{
    cr_assert_str_eq(as_text(json_at(platform, path)), value_of(listing, name), "%s: '%s' and '%s'",
                     name, as_text(json_at(platform, path)), value_of(listing, name));
}

static void compare_device(const json_t *device, const char *listing)
{
    /* PoCL's memory size follows what is free, so it differs from run to run. */
    const char *const fields[][2] = {
        {"name", "CL_DEVICE_NAME"},
        {"vendor", "CL_DEVICE_VENDOR"},
        {"version_text", "CL_DEVICE_VERSION"},
        {"driver_version", "CL_DRIVER_VERSION"},
        {"compute_units", "CL_DEVICE_MAX_COMPUTE_UNITS"},
        {"local_memory", "CL_DEVICE_LOCAL_MEM_SIZE"},
        {"max_work_group_size", "CL_DEVICE_MAX_WORK_GROUP_SIZE"},
        {"images", "CL_DEVICE_IMAGE_SUPPORT"},
        {"available", "CL_DEVICE_AVAILABLE"},
        {"extensions", "CL_DEVICE_EXTENSIONS"},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        compare(device, listing, fields[i][0], fields[i][1]);
    cr_assert_str_eq(text_format("%lld", 8 * number_at(device, "alignment")),
                     value_of(listing, "CL_DEVICE_MEM_BASE_ADDR_ALIGN"));
    cr_assert(
        strstr(value_of(listing, "CL_DEVICE_OPENCL_C_VERSION"), text_at(device, "c_version")));
    cr_assert(strcasestr(value_of(listing, "CL_DEVICE_TYPE"), text_at(device, "types.0")));
}

static void compare_runs(enum driver driver, const char *const *environment, size_t devices)
{
    struct run *ours =
        RUN(.program = command_path(), .arguments = LIST("devices", "--json"), .way = WAY_NONE,
            .no_report = true, .driver = driver, .environment = environment);
    struct run *theirs = RUN(.program = "clinfo", .arguments = LIST("--raw"), .way = WAY_NONE,
                             .no_report = true, .driver = driver, .environment = environment);
    if (theirs->status == 127)
        cr_skip_test("clinfo is not installed");
    assert_status(ours, 0);
    json_t *platforms = json_at(kept(json_loads(ours->out, 0, NULL)), "platforms");
    cr_assert_eq(json_array_size(platforms), 1);
    json_t *platform = json_array_get(platforms, 0);
    compare(platform, theirs->out, "name", "CL_PLATFORM_NAME");
    compare(platform, theirs->out, "vendor", "CL_PLATFORM_VENDOR");
    compare(platform, theirs->out, "version_text", "CL_PLATFORM_VERSION");
    compare(platform, theirs->out, "extensions", "CL_PLATFORM_EXTENSIONS");
    cr_assert_eq(json_array_size(json_at(platform, "devices")), devices);
    cr_assert_str_eq(value_of(theirs->out, "#DEVICES"), text_format("%zu", devices));
    if (devices)
        compare_device(json_at(platform, "devices.0"), theirs->out);
}

static void devices_agrees_with_clinfo(enum driver driver)
{
    compare_runs(driver, NULL, 1);
}
TEST_ON_EACH_DRIVER(devices_agrees_with_clinfo)

Test(clover, a_platform_with_no_device_agrees_with_clinfo)
{
    compare_runs(DRIVER_CLOVER, LIST("LP_CL"), 0);
}
