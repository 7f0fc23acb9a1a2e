/* --format and --output, which `report` and `diff` share. */
#ifndef CLT_CLI_COMMANDS_OUTPUT_FLAGS_H
#define CLT_CLI_COMMANDS_OUTPUT_FLAGS_H

#include "report/formats/output.h"

#define CLT_COMMON_FORMATS                                                                         \
    [CLT_FORMAT_TEXT] = "text", [CLT_FORMAT_JSON] = "json", [CLT_FORMAT_SARIF] = "sarif",          \
    [CLT_FORMAT_GITHUB] = "github", [CLT_FORMAT_JUNIT] = "junit"

/* For CLT_DEFINE_FLAGS, in a file that has the names of its `formats`. */
#define CLT_OUTPUT_FLAGS(FLAG)                                                                     \
    FLAG(enum clt_format, format, CLT_FORMAT_TEXT, "format", CLT_VALUE_WORD, "=NAME",              \
         "the format of the result", .refusal = "is no format", .words = formats)                  \
    FLAG(char *, output, NULL, "output", CLT_VALUE_OUTPUT, "=FILE",                                \
         "write that format here, not to standard output")

/* Writes to `path`, or if that is NULL to standard output, heeding `quiet`. It names a failure. */
bool clt_output_deliver(struct clt_output output, const char *path,
                        const struct clt_options *options);

#endif
