/* Prints platforms and devices. What a driver calls itself is untrusted text. */
#include "cli/commands/devices_output.h"

#include <stdlib.h>
#include <string.h>

#include "report/formats/json_value.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

const char *const clt_device_type_names[] = {"gpu", "accelerator", "cpu", "custom", NULL};
const cl_device_type clt_device_types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ACCELERATOR,
                                           CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_CUSTOM};

/* --- Text --- */

static void end_platform(const struct clt_devices_output *output)
{
    if (output->platform_count && !output->device_count)
        puts("  no device");
}

static void print_title(const char *name, const char *vendor)
{
    clt_print_text(stdout, name);
    fputs(" (", stdout);
    clt_print_text(stdout, vendor);
    fputs(")", stdout);
}

static void print_platform(const clt_platform_caps *caps, void *user)
{
    struct clt_devices_output *output = user;
    end_platform(output);
    output->platform_count++;
    output->device_count = 0;
    print_title(caps->name, caps->vendor);
    printf(", OpenCL %u.%u\n", caps->version.major, caps->version.minor);
}

static void print_device(const clt_device_caps *caps, void *user)
{
    ((struct clt_devices_output *)user)->device_count++;
    fputs("  ", stdout);
    print_title(caps->name, caps->vendor);
    fputs("\n    ", stdout);
    for (size_t i = 0; clt_device_type_names[i]; i++) {
        if (caps->type & clt_device_types[i])
            printf("%s, ", clt_device_type_names[i]);
    }
    printf("OpenCL %u.%u, ", caps->version.major, caps->version.minor);
    if (caps->compiler)
        printf("OpenCL C %u.%u, ", caps->c_version.major, caps->c_version.minor);
    fputs(caps->compiler ? "driver " : "no compiler, driver ", stdout);
    clt_print_text(stdout, caps->driver_version);
    printf("%s\n    %s at %u MHz, %s of memory, sub-buffers at multiples of %s\n",
           caps->available ? "" : ", not available",
           clt_count_words(caps->compute_units, "compute unit").text, caps->clock_mhz,
           clt_size_words(caps->global_memory).text, clt_size_words(caps->alignment).text);

    const char *features[] = {
        caps->images ? "images" : NULL,   caps->doubles ? "doubles" : NULL,
        caps->svm ? "SVM" : NULL,         caps->max_sub_devices ? "sub-devices" : NULL,
        *caps->il_versions ? "IL" : NULL,
    };
    bool has_any = false;
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        if (features[i])
            printf("%s%s", has_any ? ", " : "    ", features[i]);
        has_any |= features[i] != NULL;
    }
    if (has_any)
        putchar('\n');
}

/* --- JSON --- */

static json_t *json_words(const char *text)
{
    json_t *words = json_array();
    char *copy = clt_xasprintf("%s", text);
    for (char *rest, *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        json_array_append_new(words, clt_json_text(word));
    free(copy);
    return words;
}

static json_t *json_version(clt_cl_version version)
{
    return version.major ? json_sprintf("%u.%u", version.major, version.minor) : json_null();
}

static void add_platform(const clt_platform_caps *caps, void *user)
{
    struct clt_devices_output *output = user;
    json_t *platform = json_object();
    clt_json_put(platform, "name", clt_json_text(caps->name));
    clt_json_put(platform, "vendor", clt_json_text(caps->vendor));
    clt_json_put(platform, "profile", clt_json_text(caps->profile));
    clt_json_put(platform, "version", json_version(caps->version));
    clt_json_put(platform, "version_text", clt_json_text(caps->version_text));
    clt_json_put(platform, "extensions", json_words(caps->extensions));
    clt_json_put(platform, "devices", json_array());
    json_array_append_new(output->platforms, platform);
    output->platform_count++;
}

static void add_limits(json_t *device, const clt_device_caps *caps)
{
    clt_json_put(device, "compute_units", clt_json_count(caps->compute_units));
    clt_json_put(device, "clock_mhz", clt_json_count(caps->clock_mhz));
    clt_json_put(device, "global_memory", clt_json_count(caps->global_memory));
    clt_json_put(device, "local_memory", clt_json_count(caps->local_memory));
    clt_json_put(device, "max_allocation", clt_json_count(caps->max_allocation));
    clt_json_put(device, "alignment", clt_json_count(caps->alignment));
    clt_json_put(device, "max_work_group_size", clt_json_count(caps->max_work_group_size));
    clt_json_put(device, "max_sub_devices", clt_json_count(caps->max_sub_devices));
    clt_json_put(device, "available", json_boolean(caps->available));
    clt_json_put(device, "compiler", json_boolean(caps->compiler));
    clt_json_put(device, "images", json_boolean(caps->images));
    clt_json_put(device, "doubles", json_boolean(caps->doubles));
    clt_json_put(device, "svm", json_boolean(caps->svm));
}

static void add_device(const clt_device_caps *caps, void *user)
{
    struct clt_devices_output *output = user;
    json_t *device = json_object();
    json_t *names = json_array();
    for (size_t i = 0; clt_device_type_names[i]; i++) {
        if (caps->type & clt_device_types[i])
            json_array_append_new(names, json_string(clt_device_type_names[i]));
    }
    clt_json_put(device, "name", clt_json_text(caps->name));
    clt_json_put(device, "vendor", clt_json_text(caps->vendor));
    clt_json_put(device, "vendor_id", clt_json_count(caps->vendor_id));
    clt_json_put(device, "types", names);
    clt_json_put(device, "profile", clt_json_text(caps->profile));
    clt_json_put(device, "version", json_version(caps->version));
    clt_json_put(device, "version_text", clt_json_text(caps->version_text));
    clt_json_put(device, "c_version", json_version(caps->c_version));
    clt_json_put(device, "driver_version", clt_json_text(caps->driver_version));
    add_limits(device, caps);
    clt_json_put(device, "il_versions", json_words(caps->il_versions));
    clt_json_put(device, "extensions", json_words(caps->extensions));
    json_t *platform = json_array_get(output->platforms, output->platform_count - 1);
    json_array_append_new(json_object_get(platform, "devices"), device);
}

void clt_devices_output_open(struct clt_devices_output *output, struct clt_devices_walk *walk,
                             bool as_json)
{
    *output = (struct clt_devices_output){.platforms = as_json ? json_array() : NULL};
    walk->platform = as_json ? add_platform : print_platform;
    walk->device = as_json ? add_device : print_device;
    walk->user = output;
}

bool clt_devices_output_close(struct clt_devices_output *output)
{
    if (output->platforms) {
        json_t *root = json_pack("{s:s, s:i, s:o}", "format", "cltrack-devices", "version", 1,
                                 "platforms", output->platforms);
        clt_json_print(root, JSON_INDENT(2), stdout);
        putchar('\n');
    } else {
        end_platform(output);
    }
    return fflush(stdout) == 0 && !ferror(stdout);
}
