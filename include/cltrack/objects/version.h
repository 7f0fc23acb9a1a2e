/* OpenCL versions, parsed and compared. */
#ifndef CLTRACK_OBJECTS_VERSION_H
#define CLTRACK_OBJECTS_VERSION_H

#include <cltrack/base.h>

CLT_BEGIN_DECLS

/* 0.0 stands for a version that is missing or could not be parsed. */
typedef struct clt_cl_version {
    unsigned major;
    unsigned minor;
} clt_cl_version;

/*
 * Reads "OpenCL 3.0 anything", "OpenCL C 1.2 anything" or a bare "1.2", with up to three digits in
 * each number. For other text it gives 0.0 and returns false. It does not set clt_last_error.
 */
CLT_API bool clt_cl_version_parse(const char *text, clt_cl_version *version);

CLT_API bool clt_cl_version_at_least(clt_cl_version version, unsigned major, unsigned minor);

enum clt_cl_version_flag {
    CLT_OPENCL_1_0 = 1 << 0,
    CLT_OPENCL_1_1 = 1 << 1,
    CLT_OPENCL_1_2 = 1 << 2,
    CLT_OPENCL_2_0 = 1 << 3,
    CLT_OPENCL_2_1 = 1 << 4,
    CLT_OPENCL_2_2 = 1 << 5,
    CLT_OPENCL_3_0 = 1 << 6,
    CLT_OPENCL_3_1 = 1 << 7
};

/* The flag of every release up to `version`. OpenCL 3.0 makes most features of 2.x optional. */
CLT_API unsigned clt_cl_version_flags(clt_cl_version version);

CLT_END_DECLS

#endif
