/* The list of `cltrack devices`, as text or JSON on standard output. */
#ifndef CLT_CLI_COMMANDS_DEVICES_OUTPUT_H
#define CLT_CLI_COMMANDS_DEVICES_OUTPUT_H

#include <jansson.h>

#include "cli/devices/walk.h"

struct clt_devices_output {
    size_t platform_count;
    size_t device_count; /* of the latest platform */
    bool has_failed;
    json_t *platforms; /* NULL for text */
};

/* Directs the platforms and devices of `walk` to `output`. */
void clt_devices_output_open(struct clt_devices_output *output, struct clt_devices_walk *walk,
                             bool as_json);

/* False, with errno, if the list could not be written. */
bool clt_devices_output_close(struct clt_devices_output *output);

/* The types of device, in one order. The names end with NULL. */
extern const char *const clt_device_type_names[];
extern const cl_device_type clt_device_types[];

#endif
