/* Getters, strings and versions. */
#include "tests/objects/fixture.h"

OBJECT_TEST(info, getters_have_types)
{
    cl_uint bits = 0;
    cl_ulong memory = 0;
    size_t size = 0;
    bool unified = true;
    assert_ok(clt_info_uint(device, CL_DEVICE_ADDRESS_BITS, &bits));
    assert_ok(clt_info_ulong(device, CL_DEVICE_LOCAL_MEM_SIZE, &memory));
    assert_ok(clt_info_size(new_buffer(24), CL_MEM_SIZE, &size));
    assert_ok(clt_info_bool(device, CL_DEVICE_HOST_UNIFIED_MEMORY, &unified));
    cr_assert(bits == 64 && memory == 1 << 15 && size == 24 && !unified);
    size_t *sizes = kept(clt_info_array(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, size_t, &size));
    cr_assert(size == 3 && sizes[2] > 0);
    cr_assert_str_eq(kept(clt_info_string(device, CL_DEVICE_NAME)), "Test GPU");
    cr_assert(clt_info_equals(clt_device_platform(device), CL_PLATFORM_VENDOR, "cltrack"));
    cr_assert_not(clt_info_equals(device, CL_DEVICE_NAME, "Test"));
}

OBJECT_TEST(info, failure_differs_from_zero)
{
    cl_uint value = 7;
    size_t count = 7;
    assert_fails(clt_info_uint(device, 0xbad, &value), CL_INVALID_VALUE, "clGetDeviceInfo",
                 "0xbad");
    assert_fails(clt_info_uint(device, CL_DEVICE_GLOBAL_MEM_SIZE, &value), CL_INVALID_VALUE,
                 "clGetDeviceInfo", "8 bytes, not 4");
    cr_assert_eq(value, 7);
    cr_assert_null(clt_info_string(queue, 0xbad));
    cr_assert(!clt_info_array(device, CL_DEVICE_ADDRESS_BITS, size_t, &count) && count == 0);
    expect_failures(1);
}

OBJECT_TEST(info, each_name_finds_its_query_function)
{
    clt_kernel kernel = new_scale_kernel();
    clt_program program = clt_kernel_program(kernel);
    clt_image image =
        clt_image_create_2d(context, 0, (cl_image_format){CL_RGBA, CL_FLOAT}, 3, 2, NULL);
    clt_sampler sampler = clt_sampler_create(context, true, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR);
    size_t width = 0;
    cl_uint type = 0;
    cl_uint filter = 0;
    cl_int built = CL_BUILD_NONE;
    assert_ok(clt_info_size(image, CL_IMAGE_WIDTH, &width));
    assert_ok(clt_info_uint(image, CL_MEM_TYPE, &type));
    assert_ok(clt_info_uint(sampler, CL_SAMPLER_FILTER_MODE, &filter));
    assert_ok(clt_info_int(clt_program_on(program, device), CL_PROGRAM_BUILD_STATUS, &built));
    cr_assert(width == 3 && type == CL_MEM_OBJECT_IMAGE2D && filter == CL_FILTER_LINEAR &&
              built == CL_BUILD_SUCCESS);
    cr_assert(clt_info_equals(program, CL_PROGRAM_SOURCE, SCALE_SOURCE));
    cr_assert(clt_info_equals(clt_kernel_parameter(kernel, 1), CL_KERNEL_ARG_NAME, "factor"));
    cr_assert_null(clt_info_array(program, CL_PROGRAM_BINARIES, char *, NULL));
    assert_error(CL_INVALID_VALUE, "clGetProgramInfo", "clt_program_binaries");
}

OBJECT_TEST(info, capabilities_are_read_once)
{
    const clt_device_caps *caps = clt_device_capabilities(device);
    unsigned long calls = test_driver()->calls(NULL);
    cr_assert_eq(clt_device_capabilities(clt_device_wrap(device.id)), caps);
    cr_assert(caps->alignment == 128 && caps->doubles && caps->version.major == 3);
    cr_assert(clt_device_has_extension(device, "cl_khr_fp64"));
    cr_assert_not(clt_device_has_extension(device, "cl_khr_fp"));
    cr_assert_not(clt_platform_has_extension(caps->platform, "khr_icd"));
    cr_assert_eq(test_driver()->calls(NULL), calls);
}

Test(text, is_simplified_and_split_on_any_white_space)
{
    cr_assert_str_eq(clt_text_simplify((char[]){" \tone  two\r\nthree "}), "one two three");
    cr_assert_str_eq(clt_text_simplify((char[]){" \n"}), "");
    size_t count;
    char **words = kept(clt_text_split(" one\ttwo\n", &count));
    cr_assert(count == 2 && !strcmp(words[0], "one") && !strcmp(words[1], "two") && !words[2]);
    words = kept(clt_text_split("", &count));
    cr_assert(count == 0 && !words[0]);
    cr_assert(clt_text_has_words("ab a abc", "abc a"));
    cr_assert_not(clt_text_has_words("ab a abc", "a b"));
    cr_assert_not(clt_text_has_words("ab a abc", " "));
}

Test(versions, are_parsed_or_refused)
{
    const struct {
        const char *text;
        clt_cl_version version;
    } cases[] = {
        {"OpenCL 3.0 ", {3, 0}},
        {"OpenCL C 1.2 PoCL", {1, 2}},
        {"OpenCL 1.1 Mesa 22.3", {1, 1}},
        {" 2.10\n", {2, 10}},
        {"OpenCL 1.2(Sep 2)", {1, 2}},
        {"OpenCL 3", {0, 0}},
        {"1.2x", {0, 0}},
        {"OpenCL -1.0", {0, 0}},
        {"OpenCL 4294967297.0", {0, 0}},
        {"OpenCL3.0", {0, 0}},
        {"", {0, 0}},
        {NULL, {0, 0}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        clt_cl_version got = {9, 9};
        cr_assert_eq(clt_cl_version_parse(cases[i].text, &got), cases[i].version.major != 0);
        cr_assert_arr_eq(&got, &cases[i].version, sizeof got, "case %zu", i);
    }
}

Test(versions, compare_by_number)
{
    cr_assert(clt_cl_version_at_least((clt_cl_version){2, 0}, 1, 2));
    cr_assert(clt_cl_version_at_least((clt_cl_version){1, 10}, 1, 2));
    cr_assert_not(clt_cl_version_at_least((clt_cl_version){1, 2}, 2, 0));
    cr_assert_eq(clt_cl_version_flags((clt_cl_version){1, 2}),
                 CLT_OPENCL_1_0 | CLT_OPENCL_1_1 | CLT_OPENCL_1_2);
    cr_assert_eq(clt_cl_version_flags((clt_cl_version){3, 0}), CLT_OPENCL_3_1 - 1);
}
