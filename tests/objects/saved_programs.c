/* Saved programs: what loads, and what never reaches the driver. */
#include <endian.h>

#include "core/fnv.h"
#include "tests/objects/program_fixture.h"

#define TRAILER_SIZE 24

static struct blob saved_blob(void)
{
    const char *path = scratch_path("saved");
    assert_ok(clt_program_save(clt_program_build(context, SCALE_SOURCE, NULL), device, path));
    return read_blob(path);
}

static void assert_refused(struct blob blob, const char *cause)
{
    const char *path = write_blob(scratch_path("bad"), blob.data, blob.size);
    assert_fails(clt_status(clt_program_load(context, device, path, NULL)), CL_INVALID_BINARY,
                 "clt_program_load", text_format("'%s' %s", path, cause));
    cr_assert_eq(test_driver()->calls("clCreateProgramWithBinary"), 0);
}

static struct blob with_checksum(struct blob blob)
{
    uint64_t checksum = htole64(clt_fnv(CLT_FNV_START, blob.data, blob.size - TRAILER_SIZE));
    memcpy(blob.data + blob.size - TRAILER_SIZE, &checksum, sizeof checksum);
    return blob;
}

OBJECT_TEST(saved_programs, the_samples_of_both_formats_load)
{
    const char *samples[] = {SAMPLES "/program-1.bin", SAMPLES "/program-2.bin"};
    for (size_t i = 0; i < 2; i++) {
        clt_program program = clt_program_load(context, device, samples[i], NULL);
        assert_ok(clt_status(clt_kernel_create(program, "scale")));
        cr_assert(clt_info_equals(program, CL_PROGRAM_SOURCE, SCALE_SOURCE));
    }
}

OBJECT_TEST(saved_programs, a_file_cut_at_any_length_is_refused)
{
    struct blob blob = saved_blob();
    while (--blob.size)
        assert_refused(blob, "is cut short");
    assert_refused(blob, "is empty");
}

OBJECT_TEST(saved_programs, a_change_to_any_byte_is_refused)
{
    struct blob blob = saved_blob();
    for (size_t i = 0; i < blob.size; i++) {
        blob.data[i] ^= 0x10;
        assert_refused(blob, "is damaged");
        blob.data[i] ^= 0x10;
    }
    assert_refused((struct blob){blob.data, blob.size + 1}, "is damaged");
    memset(blob.data, 0, blob.size / 2);
    assert_refused(blob, "is damaged");
}

OBJECT_TEST(saved_programs, a_field_that_overruns_is_refused_despite_its_checksum)
{
    const uint64_t sizes[] = {UINT64_MAX, UINT64_MAX - 7, 1000, 8};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        struct blob blob = saved_blob();
        memcpy(blob.data + 32, &(uint64_t){htole64(sizes[i])}, sizeof *sizes);
        assert_refused(with_checksum(blob), "is damaged");
    }
}

OBJECT_TEST(saved_programs, a_later_format_is_named)
{
    struct blob blob = saved_blob();
    blob.data[16] = 3;
    assert_refused(with_checksum(blob), "has the format of a later cltrack");
}

OBJECT_TEST(saved_programs, another_device_is_named)
{
    struct blob blob = saved_blob();
    assert_ok(clt_release(context));
    device = clt_device_best(CLT_WITH(clt_device_filter, .type = CL_DEVICE_TYPE_CPU));
    context = clt_context_create(&device, 1);
    assert_refused(blob, "was saved for the device 'Test GPU', not 'Test CPU'");
}

Test(saved_programs, another_driver_is_named)
{
    setenv("TEST_DRIVER_VERSION", "2.0", 1);
    open_on_test_driver();
    assert_refused(read_blob(SAMPLES "/program-2.bin"), "was saved for the driver '");
    const char *theirs = strstr(clt_last_error()->message, "OpenCL 3.0");
    cr_assert(theirs && strstr(theirs, "OpenCL 2.0"), "%s", clt_last_error()->message);
    close_on_test_driver();
}
