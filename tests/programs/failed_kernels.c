/* Builds, kernel arguments and launches that fail. Real drivers are slow, so most share a program.
 */
#include "tests/programs/twins.h"

/* The build option hides argument information, so names come from this text. */
static const char *source =
    "// void pad(int not_this)\n"
    "kernel void pad(global int *values, // in and out\n"
    "                const  float3 shift, local int *scratch) {}\n"
    "__attribute__((reqd_work_group_size(4, 1, 1))) kernel void four(void) {}\n";

static cl_program own_program;

static cl_program make_program(const char *text)
{
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}

static cl_kernel open_kernel(const char *name)
{
    if (!own_program) {
        own_program = make_program(source);
        OK(clBuildProgram(own_program, 1, &device, "-DQUIET", NULL, NULL));
    }
    return clCreateKernel(own_program, name, NULL);
}

static cl_kernel open_pad(size_t scratch_bytes)
{
    cl_kernel kernel = open_kernel("pad");
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
    OK(clSetKernelArg(kernel, 1, sizeof(cl_float3), &(cl_float3){0}));
    OK(clSetKernelArg(kernel, 2, scratch_bytes, NULL));
    return kernel;
}

static void close_kernel(cl_kernel kernel)
{
    OK(clFinish(queue));
    OK(clReleaseKernel(kernel));
}

#define LAUNCH(kernel, dimensions, global, local)                                                  \
    clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, local, 0, NULL, NULL)
#define SIZES(...) ((const size_t[]){__VA_ARGS__})

TWINS(arguments_never_set)
{
    cl_kernel kernel = fixed ? open_pad(4) : open_kernel("pad");
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
    MARK("used");
    cl_int status = LAUNCH(kernel, 1, SIZES(4), SIZES(4));
    EXPECT_FAILURE(status, "clEnqueueNDRangeKernel", CL_INVALID_KERNEL_ARGS,
                   "float3 shift), argument 2 (local int *scratch) were never set");
    close_kernel(kernel);
}

TWINS(argument_against_its_parameter)
{
    cl_kernel kernel = open_kernel("pad");
    cl_float3 value = {0};
    MARK("used");
    cl_int status = clSetKernelArg(kernel, fixed ? 1 : 3, sizeof value, &value);
    EXPECT_FAILURE(status, "clSetKernelArg", CL_INVALID_ARG_INDEX,
                   "arg_index is 3, and the kernel has 3 arguments");
    MARK("used");
    status = clSetKernelArg(kernel, 1, fixed ? sizeof value : 12, &value);
    EXPECT_FAILURE(status, "clSetKernelArg", CL_INVALID_ARG_SIZE,
                   "float3 shift) takes 16 bytes, and arg_size is 12");
    MARK("used");
    status = clSetKernelArg(kernel, 2, sizeof value, fixed ? NULL : &value);
    EXPECT_FAILURE(status, "clSetKernelArg", CL_INVALID_ARG_VALUE,
                   "(local int *scratch) is local memory, so arg_value must be NULL");
    close_kernel(kernel);
}

TWINS(local_size)
{
    cl_kernel kernel = open_pad(4);
    size_t limit;
    OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                0));
    MARK("used");
    cl_int status = LAUNCH(kernel, 1, SIZES(fixed ? 4 : 10), SIZES(4));
    EXPECT_FAILURE(status, "clEnqueueNDRangeKernel", CL_INVALID_WORK_GROUP_SIZE,
                   "the local size is 4, which does not divide the global size of 10");
    const size_t *wide = fixed ? SIZES(4, 1) : SIZES(limit / 2, 4);
    MARK("used");
    status = LAUNCH(kernel, 2, wide, wide);
    EXPECT_FAILURE(status, "clEnqueueNDRangeKernel", CL_INVALID_WORK_GROUP_SIZE,
                   "is %zu x 4, and CL_KERNEL_WORK_GROUP_SIZE allows %zu", limit / 2, limit);
    wide = fixed ? SIZES(4) : SIZES(1 << 20);
    MARK("used");
    status = LAUNCH(kernel, 1, wide, wide);
    EXPECT_FAILURE(status, "clEnqueueNDRangeKernel", CL_INVALID_WORK_ITEM_SIZE,
                   "is 1048576, and CL_DEVICE_MAX_WORK_ITEM_SIZES is");
    close_kernel(kernel);
}

TWINS(required_size)
{
    cl_kernel kernel = open_kernel("four");
    MARK("used");
    cl_int status = LAUNCH(kernel, 1, SIZES(4), SIZES(fixed ? 4 : 2));
    EXPECT_FAILURE(status, "clEnqueueNDRangeKernel", CL_INVALID_WORK_GROUP_SIZE,
                   "the local size is 2, and the kernel requires 4 x 1 x 1");
    close_kernel(kernel);
}

TWINS(global_size)
{
    cl_kernel kernel = open_pad(4);
    MARK("used");
    cl_int status = LAUNCH(kernel, fixed, SIZES(4), SIZES(4));
    EXPECT_FAILURE(status, "clEnqueueNDRangeKernel", CL_INVALID_WORK_DIMENSION, "work_dim is 0");
    if (on_test_driver() || on_platform("Oclgrind")) { /* Mesa reads through it */
        MARK("used");
        status = LAUNCH(kernel, 1, fixed ? SIZES(4) : NULL, SIZES(4));
        EXPECT_FAILURE(status, "clEnqueueNDRangeKernel", CL_INVALID_GLOBAL_WORK_SIZE,
                       "the global size is NULL");
    }
    close_kernel(kernel);
}

TWINS(too_much_local_memory)
{
    REQUIRE(on_test_driver()); /* PoCL aborts */
    cl_kernel kernel = open_pad(32768 + !fixed);
    MARK("used");
    cl_int status = LAUNCH(kernel, 1, SIZES(4), SIZES(4));
    EXPECT_FAILURE(status, "clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES,
                   "needs 32769 bytes of local memory, and the device has 32768");
    close_kernel(kernel);
}

TWINS(kernel_name)
{
    close_kernel(open_kernel("pad"));
    cl_int status;
    MARK("used");
    cl_kernel kernel = clCreateKernel(own_program, fixed ? "pad" : "pda", &status);
    EXPECT_FAILURE(status, "clCreateKernel", CL_INVALID_KERNEL_NAME, "has no kernel 'pda'%s",
                   has_version(120) ? ", only " : "");
    if (kernel)
        close_kernel(kernel);
}

TWINS(program_not_built)
{
    close_kernel(open_kernel("pad"));
    cl_program broken = make_program("#warning first\n#error no %s here\n#error second\n");
    cl_program program = fixed ? own_program : broken;
    cl_int status;
    MARK("used");
    cl_kernel kernel = clCreateKernel(program, "pad", &status);
    EXPECT_FAILURE(status, "clCreateKernel", CL_INVALID_PROGRAM_EXECUTABLE, "has not been built");
    if (kernel)
        close_kernel(kernel);
    /* The twin of this build is the one that made `own_program`. */
    MARK("used");
    status = fixed ? CL_SUCCESS : clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    EXPECT_FAILURE(status, "clBuildProgram", CL_BUILD_PROGRAM_FAILURE, "no %%s here");
    MARK("used");
    status = clCreateKernelsInProgram(program, 0, NULL, &(cl_uint){0});
    EXPECT_FAILURE(status, "clCreateKernelsInProgram", CL_INVALID_PROGRAM_EXECUTABLE,
                   "the program's build has failed");
    OK(clReleaseProgram(broken));
}

TWINS(failed_link)
{
    REQUIRE(on_test_driver() && has_version(120));
    cl_program part = make_program(fixed ? source : "unresolved helper\n");
    OK(clCompileProgram(part, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    cl_int status;
    MARK("used");
    cl_program whole = clLinkProgram(context, 0, NULL, NULL, 1, &part, NULL, NULL, &status);
    EXPECT_FAILURE(status, "clLinkProgram", CL_LINK_PROGRAM_FAILURE,
                   "the build log begins: unresolved helper");
    OK(clReleaseProgram(whole));
    OK(clReleaseProgram(part));
}

/* The twins differ from one build to the next in their options, their source or their context. */
TWINS(rebuilt_every_frame)
{
    REQUIRE(on_test_driver());
    for (int frame = 0; frame < 18; frame++) {
        char word[24];
        snprintf(word, sizeof word, "-DFRAME=%d", fixed ? frame : -1);
        int differs = fixed ? frame % 3 : -1;
        cl_context own = differs == 2 ? clCreateContext(NULL, 1, &device, NULL, NULL, NULL) : NULL;
        const char *texts[] = {fixed ? kernel_source : source, differs == 1 ? word : ""};
        FORGET_MARKS();
        MARK("created");
        cl_program program = clCreateProgramWithSource(own ? own : context, 2, texts, NULL, NULL);
        MARK("used");
        OK(clBuildProgram(program, 1, &device, differs == 0 ? word : NULL, NULL, NULL));
        OK(clReleaseProgram(program));
        if (own)
            OK(clReleaseContext(own));
    }
    if (!fixed)
        EXPECT("repeated-build", "program", "clBuildProgram", 18 - 4, 0);
}

static void release_the_program(void)
{
    if (own_program)
        OK(clReleaseProgram(own_program));
}

const struct scenario program_scenarios[] = {
    SCENARIO(arguments_never_set), SCENARIO(argument_against_its_parameter),
    SCENARIO(local_size),          SCENARIO(required_size),
    SCENARIO(global_size),         SCENARIO(too_much_local_memory),
    SCENARIO(kernel_name),         SCENARIO(program_not_built),
    SCENARIO(failed_link),         SCENARIO(rebuilt_every_frame),
    SCENARIO(release_the_program), {0},
};
