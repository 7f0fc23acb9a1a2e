/* Reads the properties that a call gave, and asks the driver for the rest. */
#include "wrappers/intercept/commands/new_objects.h"

#include "registry/commands/objects.h"
#include "wrappers/intercept/commands/suggest.h"
#include "wrappers/intercept/driver_query.h"
#include "wrappers/intercept/kernels/declaration.h"

enum {
    SEMAPHORE_TYPE = 0x203D,
    SEMAPHORE_DEVICE_LIST = 0x2053,
};

static size_t ask_size(unsigned slot, const void *image, cl_uint name)
{
    size_t size = 0;
    clt_query_value((struct clt_query){slot, CLT_FN_clGetImageInfo, image, name}, &size,
                    sizeof size);
    return size;
}

static size_t at_least(size_t size, size_t least)
{
    return size > least ? size : least;
}

static void describe_image(unsigned slot, struct clt_new_shadow *made)
{
    const void *image = made->handle;
    cl_mem_object_type type = 0;
    clt_query_value((struct clt_query){slot, CLT_FN_clGetMemObjectInfo, image, CL_MEM_TYPE}, &type,
                    sizeof type);
    struct clt_window *window = &made->window;
    window->has_layers_as_rows = type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    bool has_layers = type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    size_t rows =
        ask_size(slot, image, window->has_layers_as_rows ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_HEIGHT);
    size_t slices = ask_size(slot, image, has_layers ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_DEPTH);
    window->pixel_size = ask_size(slot, image, CL_IMAGE_ELEMENT_SIZE);
    size_t width = ask_size(slot, image, CL_IMAGE_WIDTH) * window->pixel_size;
    size_t slice_pitch = ask_size(slot, image, CL_IMAGE_SLICE_PITCH);
    window->row_pitch = at_least(
        window->has_layers_as_rows ? slice_pitch : ask_size(slot, image, CL_IMAGE_ROW_PITCH),
        width);
    window->slice_pitch = at_least(slice_pitch, window->row_pitch * at_least(rows, 1));
    made->extent = (at_least(slices, 1) - 1) * window->slice_pitch +
                   (at_least(rows, 1) - 1) * window->row_pitch + width;
    if (has_layers || type == CL_MEM_OBJECT_IMAGE3D) {
        /* The level of these is a fourth coordinate, which the model does not have. */
        cl_uint levels = 0;
        clt_query_value(
            (struct clt_query){slot, CLT_FN_clGetImageInfo, image, CL_IMAGE_NUM_MIP_LEVELS},
            &levels, sizeof levels);
        window->is_vague = levels > 1;
    }
}

static void describe_kernel(unsigned slot, const void *kernel, struct clt_kernel_facts *facts)
{
    cl_uint count = 0;
    clt_query_value((struct clt_query){slot, CLT_FN_clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS},
                    &count, sizeof count);
    for (cl_uint i = 0; i < count && i < CLT_KERNEL_FACT_BITS; i++) {
        struct clt_declaration declaration = clt_declaration_from_driver(slot, kernel, i);
        if (!*declaration.text)
            return;
        facts->read_only |= (uint64_t)declaration.is_read_only << i;
        facts->scalars |= (uint64_t)(declaration.class == CLT_ARGUMENT_SCALAR) << i;
    }
}

/* Any other property imports or exports it. */
static bool is_own_semaphore(const cl_ulong *properties)
{
    while (properties && *properties) {
        if (*properties == SEMAPHORE_TYPE)
            properties++;
        else if (*properties == SEMAPHORE_DEVICE_LIST)
            while (*++properties)
                continue;
        else
            return false;
        properties++;
    }
    return true;
}

static void describe(unsigned slot, const clt_call_event *call, const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record)
        return;
    clt_kind kind = clt_load(entry.record->kind);
    cl_bitfield flags = clt_argument_number(call, CLT_MEANING_CREATES_FLAGS);
    const cl_ulong *properties = clt_argument_meaning(call, CLT_MEANING_CREATES_PROPERTIES);
    struct clt_new_shadow made = {handle,
                                  .is_shared = clt_argument_meaning(call, CLT_MEANING_UNSEEN)};
    if (kind == CLT_QUEUE) {
        made.is_out_of_order = clt_queue_is_out_of_order(flags, properties);
    } else if (kind == CLT_KERNEL) {
        describe_kernel(slot, handle, &made.kernel);
    } else if (kind == CLT_SEMAPHORE) {
        made.is_shared = !is_own_semaphore(properties);
    } else if (kind == CLT_SVM) {
        bool has_flags = clt_signatures[clt_function_of(call)].offsets[CLT_MEANING_CREATES_FLAGS];
        made.is_shared = !has_flags || flags & CL_MEM_SVM_ATOMICS;
    } else if (clt_type_accepts(CLT_TYPE_MEM, kind)) {
        clt_query_value((struct clt_query){slot, CLT_FN_clGetMemObjectInfo, handle, CL_MEM_FLAGS},
                        &flags, sizeof flags);
    }
    made.window.is_read_only = flags & CL_MEM_READ_ONLY;
    if (kind == CLT_IMAGE)
        describe_image(slot, &made);
    clt_follow_created(&made);
}

void clt_commands_created(unsigned slot, const clt_call_event *call)
{
    if (clt_signatures[clt_function_of(call)].result == CLT_RESULT_POINTER) {
        describe(slot, call, clt_result_pointer(call));
        return;
    }
    /* The one call that makes several makes all the kernels of a program. */
    const void *const *kernels = clt_argument_meaning(call, CLT_MEANING_CREATES_INTO);
    size_t count = 0;
    const void *program = clt_argument_meaning(call, CLT_MEANING_CREATES_PARENT);
    clt_query_value(
        (struct clt_query){slot, CLT_FN_clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS}, &count,
        sizeof count);
    for (size_t i = 0; kernels && i < count; i++)
        describe(slot, call, kernels[i]);
}
