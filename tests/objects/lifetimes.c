/* Cascades, references shared with raw code, stale objects and the scope guard. */
#include <sys/wait.h>
#include <unistd.h>

#include "tests/objects/fixture.h"

static struct {
    void *parent;
    size_t before; /* the releases that came before the parent's */
    size_t total;
} order;

static void note_release(const clt_object_event *event, void *user)
{
    (void)user;
    if (event->handle == order.parent)
        order.before = order.total;
    order.total++;
}

static clt_object add_child(clt_object parent)
{
    clt_event event;
    switch (parent.kind) {
    case CLT_BUFFER:
        return CLT_OBJECT(clt_buffer_sub((clt_buffer){parent.id, parent.generation}, 0, 0, 1));
    case CLT_PROGRAM:
        return CLT_OBJECT(clt_kernel_create((clt_program){parent.id, parent.generation}, "scale"));
    case CLT_QUEUE:
        clt_queue_marker((clt_queue){parent.id, parent.generation},
                         CLT_WITH(clt_command_options, .event = &event));
        return CLT_OBJECT(event);
    default:
        return CLT_OBJECT(
            clt_buffer_create((clt_context){parent.id, parent.generation}, 0, 1, NULL));
    }
}

static void check_cascade(clt_object parent, size_t children)
{
    unsigned long others = test_driver()->live_total() - 1;
    clt_object last = {0};
    for (size_t i = 0; i < children; i++)
        last = add_child(parent);
    cr_assert_eq(test_driver()->live_total(), others + 1 + children);
    order.parent = parent.id;
    order.total = 0;
    clt_observer *observer = clt_on_released(note_release, NULL, NULL);
    assert_ok(clt_release(parent));
    clt_observer_remove(observer);
    cr_assert(order.before == children && order.total == children + 1);
    cr_assert_eq(test_driver()->live_total(), others);
    cr_assert(!clt_is_held(parent) && !clt_is_held(last));
}

static void check_each_class(size_t children)
{
    check_cascade(CLT_OBJECT(new_buffer(8)), children);
    check_cascade(CLT_OBJECT(clt_program_build(context, SCALE_SOURCE, NULL)), children);
    check_cascade(CLT_OBJECT(clt_queue_create(context, device, 0)), children);
    check_cascade(CLT_OBJECT(clt_context_create(&device, 1)), children);
}

OBJECT_TEST(lifetimes, a_few_children_go_before_their_parent)
{
    for (size_t children = 0; children <= 3; children++)
        check_each_class(children);
}

OBJECT_TEST(lifetimes, a_hundred_thousand_children_go_before_their_parent)
{
    check_cascade(CLT_OBJECT(new_buffer(8)), 100000);
}

OBJECT_TEST(lifetimes, a_released_child_is_unlinked)
{
    clt_buffer parent = new_buffer(8);
    clt_buffer_sub(parent, 0, 0, 1);
    clt_buffer middle = clt_buffer_sub(parent, 0, 0, 2);
    clt_buffer_sub(parent, 0, 0, 3);
    assert_ok(clt_release(middle));
    clt_buffer heir = new_buffer(8);
    cr_assert_eq(heir.id, middle.id);
    assert_ok(clt_release(parent));
    cr_assert(clt_is_held(heir));
}

OBJECT_TEST(lifetimes, a_cascade_leaves_raw_references_and_reaches_past_them)
{
    cl_mem raw = clCreateBuffer(context.id, 0, 256, NULL, NULL);
    clt_buffer part = clt_buffer_sub(clt_buffer_wrap(raw), 0, 0, 8);
    clt_buffer shared = new_buffer(8);
    clRetainMemObject(shared.id);
    clt_retain(shared);
    assert_ok(clt_release(context));
    cr_assert_not(clt_is_held(part));
    cr_assert_eq(test_driver()->references(raw), 1);
    cr_assert_eq(test_driver()->references(shared.id), 1);
    clReleaseMemObject(raw);
    clReleaseMemObject(shared.id);
}

OBJECT_TEST(lifetimes, a_raw_release_never_cascades)
{
    clt_buffer parent = new_buffer(256);
    clt_buffer child = clt_buffer_sub(parent, 0, 128, 8);
    clReleaseMemObject(parent.id);
    assert_ok(clt_queue_read(queue, child, NULL));
    assert_ok(clt_retain(clt_buffer_parent(child)));
    cr_assert_not(expect_findings(1, CLT_FINDING_KEPT_ALIVE_USE).is_error);
    assert_ok(clt_release(parent));
    cr_assert_eq(test_driver()->live(CLT_BUFFER), 0);
}

OBJECT_TEST(lifetimes, no_cascade_reaches_what_is_detached)
{
    clt_buffer parent = new_buffer(256);
    clt_buffer child = clt_buffer_sub(parent, 0, 128, 8);
    assert_ok(clt_detach(parent));
    assert_fails(clt_detach(clt_svm_allocate(context, CL_MEM_READ_WRITE, 8, 0)),
                 CL_INVALID_OPERATION, "clt_detach", "outlive its context");
    assert_fails(clt_detach(clt_buffer_clone_with(parent, &order)), CL_INVALID_OPERATION,
                 "clt_detach", "a view");
    assert_ok(clt_release_children(context));
    assert_ok(clt_release(context));
    cr_assert(clt_is_held(parent) && clt_is_held(child) && !clt_is_held(queue));
    assert_ok(clt_release(parent));
    cr_assert_not(clt_is_held(child));
}

OBJECT_TEST(lifetimes, a_retain_of_a_wrapped_object_and_its_release_spare_what_is_older)
{
    cl_context raw = clCreateContext(NULL, 1, &device.id, NULL, NULL, NULL);
    clt_context wrapped = clt_context_wrap(raw);
    clt_queue older_queue = clt_queue_create(wrapped, device, 0);
    clt_buffer older = clt_buffer_allocate(wrapped, 0, 256);
    void *mapped = clt_queue_map(older_queue, older, CL_MAP_READ, NULL);

    assert_ok(clt_retain(wrapped));
    clt_buffer newer = clt_buffer_allocate(wrapped, 0, 8);
    clt_buffer newer_part = clt_buffer_sub(older, 0, 128, 8);
    assert_ok(clt_retain(wrapped));
    assert_ok(clt_release(wrapped));
    cr_assert(clt_is_held(newer));
    assert_ok(clt_release(wrapped));
    cr_assert(clt_is_held(older) && !clt_is_held(newer) && !clt_is_held(newer_part));
    assert_ok(clt_queue_unmap(older_queue, older, mapped, NULL));

    /* The owner's release still takes everything. */
    assert_ok(clt_adopt(wrapped));
    assert_ok(clt_release(wrapped));
    cr_assert_not(clt_is_held(older));
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wattribute-warning"

OBJECT_TEST(lifetimes, a_scope_guard_on_anything_else_is_noted)
{
    /* As where the compiler does not know the variable's size. */
    struct {
        cl_mem raw;
        uint64_t neighbour;
    } variable = {new_buffer(8).id, UINT64_C(0x123456789abcdef)};
    clt_scope_end(&variable);
    cr_assert_not(expect_findings(1, CLT_FINDING_BAD_SCOPE).is_error);
#if defined __OPTIMIZE__ || !defined __clang__
    {
        CLT_SCOPED clt_buffer two[] = {new_buffer(8), new_buffer(8)};
    }
    cr_assert(strstr(expect_findings(1, CLT_FINDING_BAD_SCOPE).cause, "32 bytes"));
    cr_assert_eq(test_driver()->live(CLT_BUFFER), 2);
#endif
}

#pragma GCC diagnostic pop

OBJECT_TEST(lifetimes, only_the_last_reference_cascades)
{
    assert_ok(clt_retain(context));
    assert_ok(clt_release(context));
    cr_assert(clt_is_held(queue));
    assert_ok(clt_release_children(context));
    cr_assert(!clt_is_held(queue) && clt_is_held(context));
}

OBJECT_TEST(lifetimes, wrapping_borrows_and_adopting_takes)
{
    cl_context raw = clCreateContext(NULL, 1, &device.id, NULL, NULL, NULL);
    clt_context wrapped = clt_context_wrap(raw);
    cr_assert(clt_same(wrapped, clt_context_wrap(raw)));
    clt_buffer buffer = clt_buffer_allocate(wrapped, 0, 8);
    cr_assert(clt_same(clt_context_of(buffer), wrapped));
    assert_ok(clt_release(wrapped));
    cr_assert(!clt_is_held(buffer) && test_driver()->references(raw) == 1);

    assert_ok(clt_adopt(wrapped));
    assert_fails(clt_adopt(wrapped), CL_INVALID_OPERATION, "clt_adopt", "raw code holds no");
    assert_ok(clt_release(wrapped));
    cr_assert_not(test_driver()->is_live(raw));
}

OBJECT_TEST(lifetimes, wrapping_refuses_what_it_cannot_vouch_for)
{
    assert_fails(clt_status(clt_buffer_wrap((cl_mem)&order)), CL_INVALID_MEM_OBJECT,
                 "clGetMemObjectInfo", "did not see it being made");
    assert_fails(clt_status(clt_event_wrap(NULL)), CL_INVALID_EVENT, "clGetEventInfo", "NULL");
    clt_buffer buffer = new_buffer(8);
    assert_fails(clt_status(clt_image_wrap(buffer.id)), CL_INVALID_MEM_OBJECT, "clGetMemObjectInfo",
                 "it is a buffer");
    expect_findings(1, CLT_FINDING_WRONG_KIND);
    assert_fails(clt_status((clt_buffer){.id = buffer.id}), CL_INVALID_MEM_OBJECT,
                 "clGetMemObjectInfo", "clt_buffer_wrap");
    clt_release(buffer);
    assert_fails(clt_status(clt_buffer_wrap(buffer.id)), CL_INVALID_MEM_OBJECT,
                 "clGetMemObjectInfo", "it is a released buffer");
    expect_findings(1, CLT_FINDING_USE_AFTER_RELEASE);
}

OBJECT_TEST(lifetimes, the_limit_on_references_is_an_error)
{
    clt_buffer buffer = new_buffer(8);
    while (clt_retain(buffer) == CL_SUCCESS)
        continue;
    assert_error(CL_OUT_OF_RESOURCES, "clRetainMemObject", "limit");
    cr_assert_eq(test_driver()->references(buffer.id), 65535);
}

OBJECT_TEST(lifetimes, a_stale_object_is_caught_after_its_address_is_reused)
{
    clt_buffer stale = new_buffer(24);
    clt_release(stale);
    clt_buffer heir = new_buffer(8);
    cr_assert_eq(heir.id, stale.id);

    assert_fails(clt_queue_write(queue, stale, NULL), CL_INVALID_MEM_OBJECT, "clEnqueueWriteBuffer",
                 "has been released");
    clt_finding_event finding = expect_findings(1, CLT_FINDING_USE_AFTER_RELEASE);
    cr_assert_eq(finding.bytes, 24);
    cr_assert_str_eq(clt_site_function(finding.released), "clReleaseMemObject");
    assert_fails(clt_release(stale), CL_INVALID_MEM_OBJECT, "clReleaseMemObject", "released");
    expect_findings(1, CLT_FINDING_DOUBLE_RELEASE);
    assert_fails(clt_retain(stale), CL_INVALID_MEM_OBJECT, "clRetainMemObject", "released");
    expect_findings(1, CLT_FINDING_USE_AFTER_RELEASE);
    assert_ok(clt_status(heir));
    cr_assert_eq(test_driver()->references(heir.id), 1);
}

OBJECT_TEST(lifetimes, no_stale_object_of_any_class_reaches_the_driver)
{
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    clt_kernel kernel = new_scale_kernel();
    const clt_object objects[] = {
        CLT_OBJECT(context),
        CLT_OBJECT(queue),
        CLT_OBJECT(kernel),
        CLT_OBJECT(clt_kernel_program(kernel)),
        CLT_OBJECT(clt_image_create_2d(context, 0, format, 2, 2, NULL)),
        CLT_OBJECT(clt_sampler_create(context, false, CL_ADDRESS_NONE, CL_FILTER_NEAREST)),
        CLT_OBJECT(clt_event_create(context)),
        CLT_OBJECT(clt_svm_allocate(context, CL_MEM_READ_WRITE, 8, 0)),
        CLT_OBJECT(*(clt_device *)kept(clt_device_split(device, 1, NULL))),
    };
    assert_ok(clt_last_error()->code);
    clt_release(context);
    clt_release(device);
    unsigned long calls = test_driver()->calls(NULL);
    for (size_t i = 0; i < sizeof objects / sizeof *objects; i++) {
        cr_assert_null(clt_info_string(objects[i], 0));
        expect_findings(1, CLT_FINDING_USE_AFTER_RELEASE);
        cr_assert_neq(clt_release(objects[i]), CL_SUCCESS);
        expect_findings(1, CLT_FINDING_DOUBLE_RELEASE);
    }
    cr_assert_eq(test_driver()->calls(NULL), calls);
}

OBJECT_TEST(lifetimes, a_guard_releases_on_leaving_its_block_unless_that_is_done)
{
    clt_buffer survivor;
    {
        CLT_SCOPED clt_buffer plain = new_buffer(8);
        CLT_SCOPED clt_buffer early = new_buffer(8);
        CLT_SCOPED clt_buffer child = clt_buffer_sub(early, 0, 0, 1);
        CLT_SCOPED clt_buffer failed = clt_buffer_sub(early, 0, 1, 1);
        CLT_SCOPED clt_buffer retained = survivor = new_buffer(8);
        clt_retain(retained);
        clt_release(early);
    }
    cr_assert_eq(test_driver()->live(CLT_BUFFER), 1);
    cr_assert_eq(test_driver()->references(survivor.id), 1);
    expect_failures(1);
}

OBJECT_TEST(lifetimes, a_release_that_keeps_failing_leaves_the_object_with_the_api)
{
    clt_buffer buffer = new_buffer(8);
    test_driver()->fail("clReleaseMemObject", 0, CL_OUT_OF_RESOURCES);
    assert_fails(clt_release(buffer), CL_OUT_OF_RESOURCES, "clReleaseMemObject", "still held");
    test_driver()->fail(NULL, 0, CL_SUCCESS);
    cr_assert(clt_is_held(buffer));
}

OBJECT_TEST(lifetimes, a_forked_child_cannot_use_its_parents_objects)
{
    clt_buffer inherited = new_buffer(8);
    pid_t child = fork();
    if (child == 0) {
        bool refused = clt_queue_read(queue, inherited, NULL) == CL_INVALID_COMMAND_QUEUE;
        clt_device own_device = clt_device_best(NULL);
        clt_context own = clt_context_create(&own_device, 1);
        clt_queue own_queue = clt_queue_create(own, own_device, 0);
        bool works = clt_queue_read(own_queue, clt_buffer_allocate(own, 0, 8), NULL) == CL_SUCCESS;
        _exit(refused && works && clt_release(inherited) != CL_SUCCESS ? 0 : 1);
    }
    int status;
    cr_assert(waitpid(child, &status, 0) == child && status == 0, "status %#x", status);
}
