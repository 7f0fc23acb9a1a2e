/* What counts as a finding, and what does not. */
#include "tests/registry/fixture.h"

#include "core/options/options.h"

TestSuite(misuse, .init = start_with_context);

static void *const buffer = HANDLE(1);
static void *const child = HANDLE(2);
static void *const kernel = HANDLE(3);

static void create_and_release(clt_kind kind, void *handle)
{
    create(kind, handle, CONTEXT, 64);
    release(handle);
}

Test(misuse, dead_handle_is_an_error_with_its_stacks)
{
    create_and_release(CLT_BUFFER, buffer);
    cr_assert(use(buffer, CLT_TYPE_MEM));
    const struct clt_ledger_finding *finding = newest_finding();
    cr_assert_eq(finding->id, CLT_FINDING_USE_AFTER_RELEASE);
    cr_assert_str_eq(clt_site_function(finding->created), "clCreateBuffer");
    cr_assert_str_eq(clt_site_function(finding->released), "clReleaseMemObject");
    cr_assert_str_eq(clt_site_function(finding->used), "clGetMemObjectInfo");
    release(buffer);
    cr_assert_eq(occurrences(CLT_FINDING_DOUBLE_RELEASE), 1);
}

Test(misuse, wrong_kind_names_what_it_is)
{
    create(CLT_IMAGE, buffer, CONTEXT, 64);
    use(buffer, CLT_TYPE_MEM);
    use(buffer, CLT_TYPE_IMAGE);
    cr_assert_eq(all_occurrences(), 0);
    use(buffer, CLT_TYPE_BUFFER);
    use(buffer, CLT_TYPE_EVENT);
    cr_assert_eq(occurrences(CLT_FINDING_WRONG_KIND), 2);
    cr_assert_eq(newest_finding()->kind, CLT_IMAGE);
}

Test(misuse, kept_parent_may_be_used_but_not_released)
{
    clt_options.on_misuse = CLT_MISUSE_REFUSE;
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    release(CONTEXT);
    cr_assert(use(CONTEXT, CLT_TYPE_CONTEXT));
    cr_assert_eq(occurrences(CLT_FINDING_KEPT_ALIVE_USE), 1);
    cr_assert_eq(release(CONTEXT), CLT_RELEASE_REFUSED);
    clt_options.strict = true;
    cr_assert_not(use(CONTEXT, CLT_TYPE_CONTEXT));
}

Test(misuse, unknown_and_null_handles_are_always_forwarded)
{
    clt_options.on_misuse = CLT_MISUSE_REFUSE;
    clt_options.strict = true;
    cr_assert(use(NULL, CLT_TYPE_MEM));
    cr_assert_eq(all_occurrences(), 0);
    cr_assert(use(buffer, CLT_TYPE_MEM));
    cr_assert_eq(release(buffer), CLT_RELEASE_UNTRACKED);
    cr_assert_eq(occurrences(CLT_FINDING_UNKNOWN_HANDLE), 2);
}

Test(misuse, dead_address_proves_nothing_after_an_unmodelled_function)
{
    create_and_release(CLT_BUFFER, buffer);
    clt_track_unmodelled("clCreateSecretVENDOR");
    release(buffer);
    cr_assert_eq(newest_finding()->id, CLT_FINDING_UNKNOWN_HANDLE);
}

Test(misuse, handle_that_the_driver_lends_is_not_dead)
{
    create_and_release(CLT_QUEUE, child);
    clt_track_borrowed(child);
    use(child, CLT_TYPE_QUEUE);
    release(child);
    cr_assert_eq(all_occurrences(), 0);
}

Test(misuse, released_event_is_valid_inside_its_callback)
{
    create(CLT_EVENT, child, CONTEXT, 0);
    uint64_t pin = clt_track_pin(child);
    release(child);
    struct clt_callback_scope outer =
        clt_track_callback_begin(&(struct clt_callback){0}, pin, CL_COMPLETE);
    use(child, CLT_TYPE_EVENT);
    clt_track_callback_end(&outer);
    clt_track_unpin(pin);
    cr_assert_eq(all_occurrences(), 0);
    use(child, CLT_TYPE_EVENT);
    cr_assert_eq(occurrences(CLT_FINDING_USE_AFTER_RELEASE), 1);
}

Test(misuse, freed_pointer_inside_a_newer_allocation_is_fine)
{
    create_and_release(CLT_SVM, HANDLE(11));
    create_and_release(CLT_SVM, HANDLE(50));
    create(CLT_SVM, HANDLE(10), CONTEXT, 100);
    clt_check_pointer(CALL(clEnqueueSVMMap), HANDLE(11), NULL);
    cr_assert_eq(all_occurrences(), 0);
    clt_check_pointer(CALL(clEnqueueSVMMap), HANDLE(50), NULL);
    cr_assert_eq(occurrences(CLT_FINDING_USE_AFTER_RELEASE), 1);
}

static void make_kernel_on_buffer(unsigned index)
{
    clt_track_create_kernel(CALL(clCreateKernel), kernel, NULL, "add");
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    set_argument(kernel, index, buffer);
}

Test(misuse, stale_argument_is_seen_after_its_address_is_reused)
{
    make_kernel_on_buffer(40);
    release(buffer);
    create(CLT_BUFFER, buffer, CONTEXT, 8);
    launch(kernel);
    cr_assert_eq(newest_finding()->id, CLT_FINDING_STALE_ARGUMENT);
    cr_assert_eq(newest_finding()->argument, 40);
    cr_assert_eq(newest_finding()->bytes, 64);
    cr_assert_str_eq(clt_ledger_text(newest_finding()->label), "add");
    set_argument(kernel, 40, NULL);
    launch(kernel);
    cr_assert_eq(all_occurrences(), 1);
}

Test(misuse, clone_has_the_arguments_of_its_source)
{
    make_kernel_on_buffer(14);
    clt_track_clone_kernel(CALL(clCloneKernel), child, kernel);
    release(kernel);
    release(buffer);
    launch(child);
    cr_assert_eq(occurrences(CLT_FINDING_STALE_ARGUMENT), 1);
    cr_assert_str_eq(info_of(child).label, "add");
}

static enum clt_argument_class says_scalar(const void *asked, unsigned index)
{
    return asked == kernel && index < 2 ? CLT_ARGUMENT_SCALAR : CLT_ARGUMENT_UNKNOWN;
}

Test(misuse, scalar_that_equals_a_handle_is_no_finding)
{
    clt_track_set_probe(says_scalar);
    make_kernel_on_buffer(0);
    release(buffer);
    set_argument(kernel, 1, buffer);
    launch(kernel);
    cr_assert_eq(all_occurrences(), 0);
    set_argument(kernel, 2, buffer);
    cr_assert_eq(occurrences(CLT_FINDING_USE_AFTER_RELEASE), 1);
}

Test(misuse, freed_pointer_is_judged_by_the_allocation_around_it_among_many)
{
    for (int i = 0; i < 300; i++)
        create_and_release(CLT_SVM, HANDLE(100 + i));
    /* Each covers its own address and the next one. */
    for (int i = 0; i < 300; i += 3)
        create(CLT_SVM, HANDLE(100 + i), CONTEXT, 49);
    release(HANDLE(100));
    for (int i = 0; i < 300; i++)
        clt_check_pointer(CALL(clEnqueueSVMMap), HANDLE(100 + i), NULL);
    cr_assert_eq(occurrences(CLT_FINDING_USE_AFTER_RELEASE), 100 + 2);
}

Test(misuse, may_name_a_second_object_which_tells_findings_apart)
{
    const struct clt_record object = {.handle = 8, .kind = CLT_BUFFER};
    for (clt_ref site = 0; site < 4; site++) {
        const struct clt_record other = {.kind = CLT_QUEUE,
                                         .created = site % 2 ? info_of(CONTEXT).created : 0};
        clt_finding_report((struct clt_call){0}, &(struct clt_misuse){CLT_FINDING_KEPT_ALIVE_USE,
                                                                      &object, .other = &other});
    }
    cr_assert_eq(all_occurrences(), 4);
    cr_assert_eq(newest_finding()->count, 2);
    cr_assert_eq(newest_finding()->other, info_of(CONTEXT).created);
    cr_assert_eq(newest_finding()->other_kind, CLT_QUEUE);
}
