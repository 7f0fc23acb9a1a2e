/* Programs from each source, and their kernels. */
#include <unistd.h>

#include "tests/objects/fixture.h"

static cl_int build_file(const char *path)
{
    return clt_status(clt_program_build_files(context, &path, 1, NULL));
}

OBJECT_TEST(programs, a_failed_build_has_its_log_and_leaves_no_program)
{
    assert_fails(clt_status(clt_program_build(context, "#error", "-DX")), CL_BUILD_PROGRAM_FAILURE,
                 "clBuildProgram", "with the options -DX\nlog for Test GPU:\n");
    cr_assert_eq(test_driver()->live(CLT_PROGRAM), 0);
}

OBJECT_TEST(programs, a_failed_link_leaves_no_program)
{
    clt_program parts[] = {clt_program_compile(context, SCALE_SOURCE, NULL),
                           clt_program_compile(context, "unresolved", NULL)};
    assert_fails(clt_status(clt_program_link(context, parts, 2, NULL)), CL_LINK_PROGRAM_FAILURE,
                 "clLinkProgram", "not built");
    cr_assert_eq(test_driver()->live(CLT_PROGRAM), 2);
    assert_ok(clt_status(clt_kernel_create(clt_program_link(context, parts, 1, NULL), "scale")));
}

OBJECT_TEST(programs, files_are_joined_without_byte_order_marks_and_keep_their_names)
{
    const char *paths[] = {scratch_file("a \"b\".cl", "\xef\xbb\xbfkernel void one() {}"),
                           scratch_file("c.cl", "kernel void two() {}")};
    clt_program program = clt_program_build_files(context, paths, 2, NULL);
    cr_assert(strstr(kept(clt_info_string(program, CL_PROGRAM_SOURCE)),
                     "a \\042b\\042.cl\"\nkernel void one() {}\n#line 1 \""));
    size_t count;
    clt_kernel *kernels = kept(clt_kernel_create_all(program, &count));
    cr_assert(count == 2 && clt_info_equals(kernels[1], CL_KERNEL_FUNCTION_NAME, "two"));
    assert_fails(clt_status(clt_kernel_create(program, "three")), CL_INVALID_KERNEL_NAME,
                 "clCreateKernel", "no kernel 'three', only one;two");
}

OBJECT_TEST(programs, a_bad_file_is_named)
{
    const char *call = "clt_program_build_files";
    assert_fails(build_file("/no/such.cl"), CL_INVALID_VALUE, call, "'/no/such.cl': No such file");
    assert_fails(build_file("/"), CL_INVALID_VALUE, call, "Is a directory");
    const char *path = scratch_file("large.cl", "");
    cr_assert_eq(truncate(path, 1), 0);
    assert_fails(build_file(path), CL_INVALID_VALUE, call, "NUL byte");
    cr_assert_eq(truncate(path, CLT_PROGRAM_FILE_MAX + 1), 0);
    assert_fails(build_file(path), CL_INVALID_VALUE, call, "limit of 1024 MiB");
}

OBJECT_TEST(programs, saving_fails_clearly)
{
    clt_program program = clt_program_build(context, SCALE_SOURCE, NULL);
    assert_fails(clt_program_save(program, device, "/no/such/file"), CL_INVALID_VALUE,
                 "clt_program_save", "cannot write '/no/such/file'");
    assert_fails(clt_program_save(program, device, scratch_path("")), CL_INVALID_VALUE,
                 "clt_program_save", "no regular file");
    clt_device other = clt_device_best(CLT_WITH(clt_device_filter, .type = CL_DEVICE_TYPE_CPU));
    assert_fails(clt_program_save(program, other, scratch_path("x")), CL_INVALID_DEVICE,
                 "clt_program_save", "no binary for that device");
}

static void check_il(const char *function)
{
    clt_program program = clt_program_build_il(context, SCALE_SOURCE, sizeof SCALE_SOURCE, NULL);
    assert_ok(clt_status(clt_kernel_create(program, "scale")));
    cr_assert_eq(test_driver()->calls(function), 1);
}

OBJECT_TEST(programs, il_goes_to_the_core_function)
{
    check_il("clCreateProgramWithIL");
}

Test(early_versions, il_goes_to_the_extension)
{
    setenv("TEST_DRIVER_VERSION", "1.2", 1);
    open_on_test_driver();
    check_il("clCreateProgramWithILKHR");
    close_on_test_driver();
}

static void assert_options(clt_program program, const char *options)
{
    cr_assert_str_eq(
        kept(clt_info_string(clt_program_on(program, device), CL_PROGRAM_BUILD_OPTIONS)), options);
}

OBJECT_TEST(programs, the_compiler_is_asked_to_describe_parameters)
{
    assert_options(clt_program_build(context, SCALE_SOURCE, NULL), "-cl-kernel-arg-info");
    clt_program part = clt_program_compile(context, SCALE_SOURCE, "-DX");
    assert_options(part, "-cl-kernel-arg-info -DX");
    assert_options(clt_program_link(context, &part, 1, "-create-library"), "-create-library");
}

Test(early_versions, the_compiler_gets_only_the_users_options)
{
    setenv("TEST_DRIVER_VERSION", "1.1", 1);
    open_on_test_driver();
    assert_options(clt_program_build(context, SCALE_SOURCE, "-DX"), "-DX");
    close_on_test_driver();
}

OBJECT_TEST(programs, kernel_names_split_at_their_separator)
{
    clt_program program = clt_program_build(context, "kernel void a() {} kernel void b() {}", NULL);
    size_t count;
    char **parts = kept(
        clt_text_split_at(kept(clt_info_string(program, CL_PROGRAM_KERNEL_NAMES)), ';', &count));
    cr_assert(count == 2 && !strcmp(parts[0], "a") && !strcmp(parts[1], "b") && !parts[2]);
}

/* The parts, each in brackets. */
static const char *split_at(const char *text, char separator)
{
    size_t count;
    char **parts = kept(clt_text_split_at(text, separator, &count));
    const char *all = "";
    for (size_t i = 0; i < count; i++)
        all = text_format("%s[%s]", all, parts[i]);
    cr_assert_null(parts[count]);
    return all;
}

Test(text, keeps_empty_parts_and_blanks_between_separators)
{
    cr_assert_str_eq(split_at(";a;; b ;", ';'), "[][a][][ b ][]");
    cr_assert_str_eq(split_at("a;b", '\0'), "[a;b]");
    cr_assert_str_eq(split_at("", ';'), "");
    cr_assert_str_eq(split_at(NULL, ';'), "");
}
