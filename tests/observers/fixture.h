/* A context and a queue in this process, and a story that observers write for tests to compare. */
#ifndef TESTS_OBSERVERS_FIXTURE_H
#define TESTS_OBSERVERS_FIXTURE_H

#include <cltrack/observers.h>
#include <criterion/criterion.h>

CLT_BEGIN_DECLS

extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;

/* Selects the test driver, and opens the four above. */
void open_test_driver(void);
/* Only keeps this process's own findings out of the test's output. */
void silence_reports(void);

cl_mem make_buffer(size_t size);

/* Adds a part, after "; " unless it is the first. */
void tell(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The story so far, which then starts again. */
const char *take_story(void);

#define assert_story(expected)                                                                     \
    do {                                                                                           \
        const char *told = take_story();                                                           \
        cr_assert_str_eq(told, expected, "\n  told: %s\nwanted: %s", told, expected);              \
    } while (0)

/* Tells `word` and the object's kind. */
void tell_object(const clt_object_event *event, void *word);
/* Does so for all four lifetime events. */
void tell_lifetimes(void);

CLT_END_DECLS

#endif
