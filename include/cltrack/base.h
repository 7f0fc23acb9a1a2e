/* What every public header needs: the OpenCL types and the linkage macros. */
#ifndef CLTRACK_BASE_H
#define CLTRACK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#define CLT_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define CLT_BEGIN_DECLS extern "C" {
#define CLT_END_DECLS }
#else
#define CLT_BEGIN_DECLS
#define CLT_END_DECLS
#endif

#endif
