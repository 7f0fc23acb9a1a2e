/* Commands and programs on real drivers, with their results checked. */
#include <stdatomic.h>
#include <unistd.h>

#include "tests/objects/each_driver.h"
#include "tests/objects/fixture.h"

#define TRANSFER(...) CLT_WITH(clt_transfer_options, __VA_ARGS__)
#define REGION(...) CLT_WITH(clt_region_options, __VA_ARGS__)

static void check_regions(void)
{
    size_t step = clt_context_alignment(context);
    const char *call = "clCreateSubBuffer";
    const char *multiple = text_format("multiple of %zu", step);
    clt_buffer parent = new_buffer(4 * step);
    clt_buffer part = clt_buffer_sub(parent, 0, step, 3 * step);
    assert_ok(clt_status(part));
    assert_fails(clt_status(clt_buffer_sub(parent, 0, step / 2, 4)),
                 CL_MISALIGNED_SUB_BUFFER_OFFSET, call, multiple);
    assert_fails(clt_status(clt_buffer_sub(parent, 0, step, 3 * step + 1)), CL_INVALID_VALUE, call,
                 multiple);
    assert_fails(clt_status(clt_buffer_sub(parent, 0, step, SIZE_MAX - step + 2)), CL_INVALID_VALUE,
                 call, multiple);
    assert_fails(clt_status(clt_buffer_sub(parent, 0, 0, 0)), CL_INVALID_BUFFER_SIZE, call,
                 "0 bytes");
    assert_fails(clt_status(clt_buffer_sub(part, 0, 0, 4)), CL_INVALID_MEM_OBJECT, call, multiple);
}

static void check_transfers(void)
{
    char text[] = "abcdefghijklmnop";
    char got[17] = {0};
    clt_buffer source = clt_buffer_create(context, 0, 16, text);
    clt_buffer target = clt_buffer_allocate(context, CL_MEM_USE_HOST_PTR, 16);
    clt_queue_write(queue, source, TRANSFER(.async = true));
    clt_queue_write(queue, target, TRANSFER(.host = "................"));
    clt_queue_copy(queue, source, target, TRANSFER(.origin = 14, .target_origin = 1));
    clt_queue_copy_rect(
        queue, source, target,
        REGION(.region = {2, 2}, .source = {{1, 0}, 4, 0}, .target = {{2, 2}, 4, 0}));
    clt_queue_write_rect(queue, target,
                         REGION(.region = {1, 2}, .host = "XY", .target = {{0, 1}, 4, 0}));
    clt_queue_barrier(queue, NULL);
    char *mapped = clt_queue_map(queue, target, CL_MAP_READ | CL_MAP_WRITE, TRANSFER(.origin = 12));
    cr_assert(mapped && mapped[2] == 'f', "%s", clt_last_error()->message);
    mapped[0] = '!';
    clt_queue_unmap(queue, target, mapped, NULL);
    assert_ok(clt_queue_read(queue, clt_buffer_clone_with(target, got), NULL));
    cr_assert_str_eq(got, ".op.X...Y.bc!.fg");

    memset(text, '-', 16);
    assert_ok(
        clt_queue_read_rect(queue, source, REGION(.region = {2, 2}, .source = {{1, 1}, 4, 0})));
    assert_ok(clt_queue_read(queue, source, TRANSFER(.origin = 15)));
    cr_assert_str_eq(text, "-----fg--jk----p");

    if (clt_device_capabilities(device)->version_flags & CLT_OPENCL_1_2) {
        clt_queue_fill(queue, source, "12", 2, TRANSFER(.origin = 2, .bytes = 4));
        assert_ok(clt_queue_read(queue, source, NULL));
        cr_assert_str_eq(text, "ab1212ghijklmnop");
    }
}

static void buffers_behave_alike(enum driver driver)
{
    open_on(driver);
    check_regions();
    check_transfers();
    cr_assert(clt_queue_map(queue, new_buffer(8), CL_MAP_READ, NULL));
    close_all();
}
TEST_ON_EACH_DRIVER(buffers_behave_alike)

static void images_keep_their_pixels(enum driver driver)
{
    open_on(driver);
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    size_t count;
    cr_assert(kept(clt_context_image_formats(context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D,
                                             &count)) &&
              count);
    cl_uint padded[2][4] = {{1, 2, 3, 99}, {4, 5, 6, 99}};
    cl_uint got[2][3] = {0};
    clt_image first =
        clt_image_create(context, 0, format, padded,
                         CLT_WITH(clt_image_options, .type = CL_MEM_OBJECT_IMAGE2D, .width = 3,
                                  .height = 2, .row_pitch = sizeof *padded));
    clt_image second = clt_image_create_2d(context, 0, format, 3, 2, got);
    clt_buffer between = new_buffer(sizeof got);
    clt_queue_write_image(queue, first, NULL);
    clt_queue_copy_image_to_buffer(queue, first, between, NULL);
    clt_queue_copy_buffer_to_image(queue, between, second, NULL);
    clt_queue_copy_image(queue, first, second, REGION(.source.origin = {2, 1}));
    assert_ok(clt_queue_read_image(queue, second, REGION(.region = {1, 1})));
    assert_ok(clt_queue_read_image(queue, second, REGION(.source.origin = {1, 1})));
    cr_assert_arr_eq(got, ((cl_uint[]){6, 0, 0, 0, 5, 6}), sizeof got);

    clt_queue_fill_image(queue, second, (cl_uint[]){7, 0, 0, 0}, REGION(.target.origin = {2, 0}));
    clt_place layout;
    char *pixels = clt_queue_map_image(queue, second, CL_MAP_READ, &layout, NULL);
    cr_assert(pixels, "%s", clt_last_error()->message);
    cr_assert(pixels[layout.row_pitch] == 4 && pixels[layout.row_pitch + 8] == 7);
    assert_ok(clt_queue_unmap(queue, second, pixels, NULL));
    assert_ok(clt_queue_finish(queue));
    assert_fails(clt_queue_read_image(queue, second, REGION(.region = {4})), CL_INVALID_VALUE,
                 "clEnqueueReadImage", "do not fit an image of 3 x 2 x 1");
    close_all();
}
TEST_ON_POCL_AND_RUSTICL(images_keep_their_pixels)

Test(pocl, deep_images_and_arrays_keep_their_layers)
{
    open_on(DRIVER_POCL);
    const clt_image_options shapes[] = {
        {.type = CL_MEM_OBJECT_IMAGE3D, .width = 2, .height = 2, .depth = 2},
        {.type = CL_MEM_OBJECT_IMAGE2D_ARRAY, .width = 2, .height = 2, .array_size = 2},
        {.type = CL_MEM_OBJECT_IMAGE1D_ARRAY, .width = 4, .array_size = 2},
        {.type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .width = 8, .buffer = new_buffer(32)},
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        cl_uint pixels[8] = {1, 2, 3, 4, 5, 6, 7, 8};
        cl_uint got[8] = {0};
        clt_image image = clt_image_create(context, 0, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
                                           pixels, &shapes[i]);
        clt_queue_write_image(queue, image, NULL);
        assert_ok(clt_queue_read_image(queue, clt_image_clone_with(image, got), NULL));
        cr_assert_arr_eq(got, pixels, sizeof got, "shape %zu", i);
    }
    close_all();
}

static void check_scaling(clt_program program)
{
    float values[] = {1, 2, 3, 4};
    clt_kernel kernel = clt_kernel_create(program, "scale");
    clt_buffer buffer = clt_buffer_create(context, CL_MEM_COPY_HOST_PTR, sizeof values, values);
    clt_kernel_args(kernel, buffer.id, 10.f);
    clt_queue_run(queue, kernel, CLT_RANGE(2),
                  CLT_WITH(clt_run_options, .offset = {1}, .local = {1}));
    assert_ok(clt_queue_read(queue, buffer, NULL));
    cr_assert_arr_eq(values, ((float[]){1, 20, 30, 4}), sizeof values);
    assert_fails(clt_kernel_args(kernel, buffer, 10.), CL_INVALID_ARG_SIZE, "clSetKernelArg",
                 "cast a number");
}

static void programs_build_save_and_load(enum driver driver)
{
    open_on(driver);
    const char *paths[] = {scratch_file("good.cl", SCALE_SOURCE),
                           scratch_file("bad.cl", "\nnonsense here;")};
    assert_fails(clt_status(clt_program_build_files(context, paths, 2, NULL)),
                 CL_BUILD_PROGRAM_FAILURE, "clBuildProgram",
                 driver == DRIVER_OCLGRIND ? "nonsense" : "bad.cl:2:");
    const char *saved = scratch_path("scale.bin");
    assert_ok(clt_program_save(clt_program_build(context, SCALE_SOURCE, NULL), device, saved));
    check_scaling(clt_program_load(context, device, saved, NULL));
    close_all();
}
TEST_ON_EACH_DRIVER(programs_build_save_and_load)

static void set_flag(clt_event event, cl_int status, void *flag)
{
    (void)event;
    atomic_store((atomic_int *)flag, status);
}

static void events_order_commands(enum driver driver)
{
    open_on(driver);
    char text[] = "before";
    clt_buffer buffer = clt_buffer_create(context, CL_MEM_COPY_HOST_PTR, sizeof text, text);
    clt_event gate = clt_event_create(context);
    clt_event read;
    static atomic_int called = CL_QUEUED;
    text[0] = '-';
    assert_ok(clt_queue_read(
        queue, buffer, TRANSFER(.async = true, .wait = &gate, .wait_count = 1, .event = &read)));
    assert_ok(clt_event_on_status(read, CL_COMPLETE, set_flag, &called));
    cr_assert(text[0] == '-' && atomic_load(&called) == CL_QUEUED);
    assert_ok(clt_event_set_status(gate, CL_COMPLETE));
    assert_ok(clt_event_wait(read));
    cr_assert_str_eq(text, "before");
    for (int tries = 0; tries < 6000 && atomic_load(&called) != CL_COMPLETE; tries++)
        usleep(10000);
    cr_assert_eq(atomic_load(&called), CL_COMPLETE);

    /* The cascade must not hang on a command that can never start. */
    gate = clt_event_create(context);
    assert_ok(clt_queue_write(queue, new_buffer(8),
                              TRANSFER(.async = true, .wait = &gate, .wait_count = 1)));
    close_all();
}
TEST_ON_EACH_DRIVER(events_order_commands)

/* Memory of this size goes back to the kernel when it is freed, so a late write would crash. */
static void allocated_memory_outlasts_a_pending_read(enum driver driver)
{
    open_on(driver);
    clt_buffer buffer = new_buffer(40 << 20);
    clt_event gate = clt_event_create(context);
    assert_ok(clt_queue_read(queue, buffer,
                             TRANSFER(.bytes = 64, .async = true, .wait = &gate, .wait_count = 1)));
    assert_ok(clt_release(buffer));
    assert_ok(clt_event_set_status(gate, CL_COMPLETE));
    assert_ok(clt_queue_finish(queue));
    close_all();
}
/* Clover destroys a buffer under its pending commands, and crashes on raw calls too. */
TEST_ON_POCL_AND_RUSTICL(allocated_memory_outlasts_a_pending_read)
TEST_ON(oclgrind, DRIVER_OCLGRIND, allocated_memory_outlasts_a_pending_read)

static void a_command_that_ends_in_an_error_fails_its_queue(enum driver driver)
{
    open_on(driver);
    clt_event gate = clt_event_create(context);
    clt_event written;
    assert_ok(clt_queue_write(
        queue, new_buffer(8),
        TRANSFER(.async = true, .wait = &gate, .wait_count = 1, .event = &written)));
    assert_ok(clt_event_set_status(gate, -42));
    assert_fails(clt_event_wait(written), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                 "clWaitForEvents", "ended with status -");
    cr_assert_eq(clt_queue_read(queue, new_buffer(8), NULL),
                 CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    close_all();
}
TEST_ON_POCL_AND_RUSTICL(a_command_that_ends_in_an_error_fails_its_queue)

Test(pocl, svm_is_computed_on_and_timed_on_a_sub_device)
{
    prepare_for(DRIVER_POCL);
    clt_device root = clt_device_best(NULL);
    clt_device *parts = kept(clt_device_split(root, 1, NULL));
    cr_assert(parts, "%s", clt_last_error()->message);
    device = parts[0];
    context = clt_context_create(&device, 1);
    queue = clt_queue_create(context, device, CL_QUEUE_PROFILING_ENABLE);
    clt_svm first = clt_svm_allocate(context, CL_MEM_READ_WRITE, 4 * sizeof(float), 0);
    clt_svm second = clt_svm_allocate(context, CL_MEM_READ_WRITE, 4 * sizeof(float), 0);
    clt_kernel kernel = clt_kernel_clone(new_scale_kernel());
    clt_event done;
    clt_queue_fill_svm(queue, first, &(float){1}, sizeof(float), NULL);
    clt_queue_write_svm(queue, first, TRANSFER(.host = &(float){2}, .origin = 12));
    clt_kernel_args(kernel, (float *)first.id + 2, 5.f);
    clt_queue_run(queue, kernel, CLT_RANGE(2), CLT_WITH(clt_run_options, .event = &done));
    clt_queue_copy_svm(queue, first, second, NULL);
    float *mapped = clt_queue_map_svm(queue, second, CL_MAP_WRITE, NULL);
    cr_assert(mapped, "%s", clt_last_error()->message);
    mapped[0] = 9;
    clt_queue_unmap(queue, second, mapped, NULL);
    float got[4];
    assert_ok(clt_queue_read_svm(queue, second, TRANSFER(.host = got)));
    cr_assert_arr_eq(got, ((float[]){9, 1, 5, 10}), sizeof got);

    clt_event_times times;
    assert_ok(clt_event_profile(done, &times));
    cr_assert(times.queued && times.queued <= times.started && times.started < times.ended);
    assert_ok(clt_release(context));
    assert_ok(clt_release(root));
    close_all();
}
