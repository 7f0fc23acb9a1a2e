/*
 * Sums the squares of an array tile by tile. One queue uploads a tile while another works on the
 * one before, and events tie the two together.
 */
#include <stdio.h>

#include <cltrack/cltrack.h>

#define TILES 4
#define GROUP 16

static const char *const source =
    "kernel void square(global uint *tile)\n"
    "{\n"
    "    tile[get_global_id(0)] *= tile[get_global_id(0)];\n"
    "}\n"
    "kernel void sum(global const uint *tile, uint length, global uint *sums, uint index,\n"
    "                local uint *parts)\n"
    "{\n"
    "    uint part = 0;\n"
    "    for (uint i = get_local_id(0); i < length; i += get_local_size(0))\n"
    "        part += tile[i];\n"
    "    parts[get_local_id(0)] = part;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (get_local_id(0) == 0) {\n"
    "        for (uint i = 1; i < get_local_size(0); i++)\n"
    "            part += parts[i];\n"
    "        sums[index] = part;\n"
    "    }\n"
    "}\n";

struct pipeline {
    clt_queue upload;
    clt_queue compute;
    clt_kernel square;
    clt_kernel sum;
    clt_buffer data;
    clt_buffer sums;
    size_t tile_length;
};

static struct pipeline open_pipeline(clt_context context, clt_device device)
{
    /* Any multiple of the alignment will do for a tile, in bytes. */
    size_t tile_bytes = 16 * sizeof(cl_uint) * clt_context_alignment(context);
    clt_program program = clt_program_build(context, source, NULL);
    return (struct pipeline){
        .upload = clt_queue_create(context, device, 0),
        .compute = clt_queue_create(context, device, 0),
        .square = clt_kernel_create(program, "square"),
        .sum = clt_kernel_create(program, "sum"),
        .data = clt_buffer_allocate(context, CL_MEM_READ_WRITE, TILES * tile_bytes),
        .sums = clt_buffer_create(context, CL_MEM_WRITE_ONLY, TILES * sizeof(cl_uint), NULL),
        .tile_length = tile_bytes / sizeof(cl_uint),
    };
}

/* Nothing here is checked: a failure travels with the objects, to whoever reads the sums. */
static void enqueue_tile(const struct pipeline *pipeline, cl_uint index)
{
    size_t bytes = pipeline->tile_length * sizeof(cl_uint);
    clt_buffer tile = clt_buffer_sub(pipeline->data, 0, index * bytes, bytes);
    CLT_SCOPED clt_event uploaded = {0};
    clt_queue_write(pipeline->upload, tile,
                    CLT_WITH(clt_transfer_options, .async = true, .event = &uploaded));
    clt_queue_flush(pipeline->upload);

    clt_queue_launch_with(pipeline->compute, pipeline->square, CLT_RANGE(pipeline->tile_length),
                          CLT_WITH(clt_run_options, .wait = &uploaded, .wait_count = 1), tile);
    clt_queue_launch_with(pipeline->compute, pipeline->sum, CLT_RANGE(GROUP),
                          CLT_WITH(clt_run_options, .local = {GROUP}), tile, pipeline->tile_length,
                          pipeline->sums, index, CLT_LOCAL(GROUP * sizeof(cl_uint)));
}

/* The number of tiles whose sum is right, or -1. */
static int run_pipeline(const struct pipeline *pipeline)
{
    cl_uint *values = clt_buffer_host(pipeline->data);
    if (!values)
        return -1;
    cl_uint expected[TILES] = {0};
    for (size_t i = 0; i < TILES * pipeline->tile_length; i++) {
        values[i] = (cl_uint)(i % 251);
        expected[i / pipeline->tile_length] += values[i] * values[i];
    }
    for (cl_uint index = 0; index < TILES; index++)
        enqueue_tile(pipeline, index);

    cl_uint *sums = clt_queue_map(pipeline->compute, pipeline->sums, CL_MAP_READ, NULL);
    int right = 0;
    for (int i = 0; sums && i < TILES; i++)
        right += sums[i] == expected[i];
    clt_queue_unmap(pipeline->compute, pipeline->sums, sums, NULL);
    if (clt_queue_finish(pipeline->upload) != CL_SUCCESS ||
        clt_queue_finish(pipeline->compute) != CL_SUCCESS)
        return -1;
    return right;
}

int main(void)
{
    clt_device device = clt_device_best(NULL);
    CLT_SCOPED clt_context context = clt_context_create(&device, 1);
    struct pipeline pipeline = open_pipeline(context, device);
    int right = run_pipeline(&pipeline);
    if (right < 0)
        puts(clt_last_error()->message);
    else
        printf("%d of %d tiles are right\n", right, TILES);
    return right == TILES ? 0 : 1;
}
