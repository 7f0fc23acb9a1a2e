/* Programs. A binary or an intermediate form is the source text itself. */
#include "tests/driver/driver.h"

typedef void (*build_callback)(cl_program, void *);

static void finalize_program(struct object *program)
{
    free(program->program.source);
    free(program->program.options);
    free(program->program.log);
}

static struct object *create_program(cl_context context)
{
    struct object *program = object_create(CLT_PROGRAM, context);
    program->finalize = finalize_program;
    program->program.source = allocate(1);
    program->program.status = CL_BUILD_NONE;
    return program;
}

static void append_source(struct object *program, const char *text, size_t length)
{
    char *before = program->program.source;
    if (asprintf(&program->program.source, "%s%.*s", before, (int)length, text) < 0)
        abort();
    free(before);
}

cl_program driver_clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                            const size_t *lengths, cl_int *errcode_ret)
{
    if (count == 0 || !strings || !strings[0])
        return refuse(errcode_ret, CL_INVALID_VALUE);
    struct object *program = create_program(context);
    for (cl_uint i = 0; i < count; i++)
        append_source(program, strings[i], lengths && lengths[i] ? lengths[i] : strlen(strings[i]));
    return (cl_program)program;
}

cl_program driver_clCreateProgramWithIL(cl_context context, const void *text, size_t length,
                                        cl_int *errcode_ret)
{
    const char *source = text;
    return driver_clCreateProgramWithSource(context, 1, &source, &length, errcode_ret);
}

cl_program driver_clCreateProgramWithBinary(cl_context context, cl_uint count,
                                            const cl_device_id *devices, const size_t *lengths,
                                            const unsigned char **binaries, cl_int *statuses,
                                            cl_int *errcode_ret)
{
    if (count == 0 || !lengths || !binaries)
        return refuse(errcode_ret, CL_INVALID_VALUE);
    for (cl_uint i = 0; statuses && i < count; i++)
        statuses[i] = CL_SUCCESS;
    return driver_clCreateProgramWithIL(context, binaries[0], lengths[0], errcode_ret);
}

cl_program driver_clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count,
                                                    const cl_device_id *devices, const char *names,
                                                    cl_int *errcode_ret)
{
    if (!names)
        return refuse(errcode_ret, CL_INVALID_VALUE);
    struct object *program = create_program(context);
    for (; *names; names += strspn(names, ";")) {
        size_t length = strcspn(names, ";");
        append_source(program, "kernel void ", strlen("kernel void "));
        append_source(program, names, length);
        append_source(program, "()", strlen("()"));
        names += length;
    }
    program->program.status = CL_BUILD_SUCCESS;
    return (cl_program)program;
}

static void run_build_callback(struct callback *callback)
{
    ((build_callback)callback->function)((cl_program)callback->object, callback->user);
    object_drop(callback->object);
}

/* Succeeds unless the source holds `fault`, whose line becomes the log. */
static bool build(struct object *program, const char *options, const char *fault,
                  build_callback notify, void *user)
{
    const char *found = strstr(program->program.source, fault);
    free(program->program.options);
    free(program->program.log);
    program->program.options = options ? strdup(options) : NULL;
    program->program.log = found ? strndup(found, strcspn(found, "\n")) : NULL;
    program->program.status = found ? CL_BUILD_ERROR : CL_BUILD_SUCCESS;
    if (notify) {
        struct callback callback = {.run = run_build_callback,
                                    .function = (void (*)(void))notify,
                                    .user = user,
                                    .object = program};
        object_keep(program);
        callback_post(duplicate(&callback, sizeof callback));
    }
    return !found;
}

cl_int driver_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, build_callback notify, void *user)
{
    bool built = build(object_of(program), options, "#error", notify, user);
    return built ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}

cl_int driver_clCompileProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint header_count, const cl_program *headers,
                               const char **header_names, build_callback notify, void *user)
{
    bool built = build(object_of(program), options, "#error", notify, user);
    return built ? CL_SUCCESS : CL_COMPILE_PROGRAM_FAILURE;
}

cl_program driver_clLinkProgram(cl_context context, cl_uint count, const cl_device_id *devices,
                                const char *options, cl_uint input_count, const cl_program *inputs,
                                build_callback notify, void *user, cl_int *errcode_ret)
{
    if (input_count == 0)
        return refuse(errcode_ret, CL_INVALID_VALUE);
    struct object *program = create_program(context);
    for (cl_uint i = 0; i < input_count; i++) {
        const char *source = object_of(inputs[i])->program.source;
        append_source(program, source, strlen(source));
    }
    if (!build(program, options, "unresolved", notify, user))
        *errcode_ret = CL_LINK_PROGRAM_FAILURE;
    return (cl_program)program;
}

static cl_int answer_kernels(struct query query, const struct object *program, bool names_wanted)
{
    if (program->program.status != CL_BUILD_SUCCESS)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    const char *text = program->program.source;
    size_t capacity = strlen(text) + 1;
    char *names = allocate(capacity);
    size_t count = 0;
    for (char name[256]; (text = source_next_kernel(text, name, sizeof name)); count++)
        snprintf(names + strlen(names), capacity - strlen(names), count ? ";%s" : "%s", name);
    cl_int status = names_wanted ? answer_text(query, names) : answer_ulong(query, count);
    free(names);
    return status;
}

static cl_int answer_binaries(struct query query, const struct object *program, bool sizes_wanted)
{
    size_t count = program->parent->member_count;
    size_t length = strlen(program->program.source);
    if (query.value && query.size < count * sizeof(size_t))
        return CL_INVALID_VALUE;
    for (size_t i = 0; query.value && i < count; i++) {
        if (sizes_wanted)
            ((size_t *)query.value)[i] = length;
        else if (((char **)query.value)[i])
            memcpy(((void **)query.value)[i], program->program.source, length);
    }
    if (query.size_ret)
        *query.size_ret = count * sizeof(size_t);
    return CL_SUCCESS;
}

cl_int driver_clGetProgramInfo(cl_program handle, cl_program_info name, size_t size, void *value,
                               size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    struct object *program = object_of(handle);
    struct object *context = program->parent;
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return answer_uint(query, program->references);
    case CL_PROGRAM_CONTEXT:
        return answer_handle(query, context);
    case CL_PROGRAM_NUM_DEVICES:
        return answer_uint(query, context->member_count);
    case CL_PROGRAM_DEVICES:
        return answer_bytes(query, context->members, context->member_count * sizeof(void *));
    case CL_PROGRAM_SOURCE:
        return answer_text(query, program->program.source);
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return answer_binaries(query, program, name == CL_PROGRAM_BINARY_SIZES);
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
        return answer_kernels(query, program, name == CL_PROGRAM_KERNEL_NAMES);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int driver_clGetProgramBuildInfo(cl_program handle, cl_device_id device,
                                    cl_program_build_info name, size_t size, void *value,
                                    size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    struct object *program = object_of(handle);
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return answer_uint(query, program->program.status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return answer_text(query, program->program.options);
    case CL_PROGRAM_BUILD_LOG:
        return answer_text(query, program->program.log);
    default:
        return CL_INVALID_VALUE;
    }
}

SAME_AS(clCreateProgramWithILKHR, clCreateProgramWithIL);
