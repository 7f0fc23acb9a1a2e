/* Programs from binaries, and binaries from programs. */
#include <stdlib.h>

#include "wrappers/objects/programs/background.h"
#include "wrappers/objects/programs/compiler.h"

static cl_int check_binaries(clt_context context, const clt_binary *binaries, size_t count)
{
    const enum clt_function function = CLT_FN_clCreateProgramWithBinary;
    CLT_TRY(CLT_USE(context, function));
    if (!binaries || !count)
        return clt_fail(CL_INVALID_VALUE, function, "there is no binary");
    for (size_t i = 0; i < count; i++) {
        CLT_TRY(CLT_USE(binaries[i].device, function));
        if (!binaries[i].bytes || !binaries[i].size)
            return clt_fail(CL_INVALID_BINARY, function, "binary %zu is empty", i);
    }
    return CL_SUCCESS;
}

static clt_object create(clt_context context, const clt_binary *binaries, size_t count)
{
    const enum clt_function function = CLT_FN_clCreateProgramWithBinary;
    cl_device_id *devices = clt_array_new(count, sizeof *devices, function);
    size_t *sizes = clt_array_new(count, sizeof *sizes, function);
    const unsigned char **bytes = clt_array_new(count, sizeof *bytes, function);
    clt_object program = {0};
    if (devices && sizes && bytes) {
        for (size_t i = 0; i < count; i++) {
            devices[i] = binaries[i].device.id;
            sizes[i] = binaries[i].size;
            bytes[i] = binaries[i].bytes;
        }
        cl_int status;
        cl_program handle = clCreateProgramWithBinary(context.id, (cl_uint)count, devices, sizes,
                                                      bytes, NULL, &status);
        if (status == CL_INVALID_BINARY)
            clt_fail_quietly(status, function,
                             "a binary is not for its device and driver: build it anew");
        else
            program = clt_own(CLT_PROGRAM, handle, status, function);
    }
    free(bytes);
    free(sizes);
    free(devices);
    return program.id ? program : clt_failed();
}

clt_program clt_program_build_binaries(clt_context context, const clt_binary *binaries,
                                       size_t count, const char *options)
{
    if (check_binaries(context, binaries, count) != CL_SUCCESS)
        return CLT_FAILED(clt_program);
    return clt_program_finish(create(context, binaries, count), options);
}

/* Fills a block of `count` binaries, followed by the driver's table of pointers and the bytes. */
static cl_int fill(clt_program program, clt_binary *binaries, const cl_device_id *devices,
                   const size_t *sizes, size_t count)
{
    unsigned char **table = (unsigned char **)(binaries + count);
    unsigned char *next = (unsigned char *)(table + count);
    for (size_t i = 0; i < count; next += sizes[i++]) {
        table[i] = next;
        binaries[i] = (clt_binary){clt_device_wrap(devices[i]), next, sizes[i]};
        if (!binaries[i].device.id)
            return clt_failure_code();
    }
    return clt_driver(
        clGetProgramInfo(program.id, CL_PROGRAM_BINARIES, count * sizeof *table, table, NULL),
        CLT_FN_clGetProgramInfo);
}

clt_binary *clt_program_binaries(clt_program program, size_t *count)
{
    if (clt_program_use(program, CLT_FN_clGetProgramInfo) != CL_SUCCESS)
        return clt_array_result(NULL, 0, count);
    size_t device_count;
    size_t total = 0;
    cl_device_id *devices =
        clt_info_array(program, CL_PROGRAM_DEVICES, cl_device_id, &device_count);
    size_t *sizes =
        devices ? clt_info_array(program, CL_PROGRAM_BINARY_SIZES, size_t, &total) : NULL;
    total = total < device_count ? total : device_count;
    size_t bytes = total * (sizeof(clt_binary) + sizeof(unsigned char *));
    for (size_t i = 0; i < total; i++)
        bytes += sizes[i];
    clt_binary *binaries = sizes ? clt_array_new(bytes, 1, CLT_FN_clGetProgramInfo) : NULL;
    if (binaries && fill(program, binaries, devices, sizes, total) != CL_SUCCESS) {
        free(binaries);
        binaries = NULL;
    }
    free(sizes);
    free(devices);
    return clt_array_result(binaries, total, count);
}
