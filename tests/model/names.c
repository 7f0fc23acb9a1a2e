/* The generated name tables. */
#include "model/names.h"
#include "model/findings.h"

#include <criterion/criterion.h>

Test(function_names, lead_back_to_their_function)
{
    for (int function = 0; function < CLT_FUNCTION_COUNT; function++)
        cr_assert_eq(clt_function_find(clt_function_name(function)), function);
    cr_assert_str_eq(clt_function_name(CLT_FN_clSVMAlloc), "clSVMAlloc");
}

Test(function_names, outside_the_model_are_not_found)
{
    cr_assert_eq(clt_function_find("clCreateBuffe"), -1);
    cr_assert_eq(clt_function_find(""), -1);
    cr_assert_str_eq(clt_function_name(CLT_FUNCTION_COUNT), "unknown");
    cr_assert_null(clt_function_command(CLT_FUNCTION_COUNT));
    cr_assert(clt_function_is_excluded("clCreateFromD3D11BufferKHR"));
    cr_assert_not(clt_function_is_excluded("clCreateThingACME"));
}

Test(functions, say_what_they_make_and_whether_they_can_fail)
{
    cr_assert(clt_function_creates(CLT_FN_clCreateKernelsInProgram));
    cr_assert(clt_function_creates(CLT_FN_clEnqueueMarker));
    cr_assert_not(clt_function_creates(CLT_FN_clGetDeviceIDs));
    cr_assert_str_eq(clt_function_command(CLT_FN_clEnqueueMapImage), "CL_COMMAND_MAP_IMAGE");
    cr_assert_null(clt_function_command(CLT_FN_clFinish));
    cr_assert(clt_function_can_fail(CLT_FN_clSVMAlloc));
    cr_assert_not(clt_function_can_fail(CLT_FN_clSVMFree));
}

Test(public_names, are_those_of_reports_and_headers)
{
    cr_assert_str_eq(clt_kind_name(CLT_SUB_BUFFER), "sub-buffer");
    cr_assert_str_eq(clt_kind_name(CLT_KIND_COUNT), "unknown");
    cr_assert_str_eq(clt_finding_name(CLT_FINDING_USE_AFTER_RELEASE), "use-after-release");
    cr_assert_str_eq(clt_error_name(CL_INVALID_MEM_OBJECT), "CL_INVALID_MEM_OBJECT");
    cr_assert_str_eq(clt_error_name(-1001), "CL_PLATFORM_NOT_FOUND_KHR");
    cr_assert_str_eq(clt_error_name(1), "unknown");
}

Test(findings, of_the_first_release_keep_their_severity)
{
    for (clt_finding_id id = 0; id <= CLT_FINDING_GROWTH; id++) {
        cr_assert_eq(clt_finding_is_error(id, false), id <= CLT_FINDING_STALE_ARGUMENT);
        cr_assert_eq(clt_finding_is_error(id, true), id <= CLT_FINDING_KEPT_ALIVE_USE);
    }
}
