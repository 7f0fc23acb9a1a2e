/* A product on the object API. Each argument is a step, and one with a "=" in front is options. */
#include <cltrack/cltrack.h>
#include <stdio.h>
#include <string.h>

static clt_context context;

static void count_finding(const clt_finding_event *finding, void *user)
{
    (void)user;
    printf("observed %s\n", clt_finding_name(finding->id));
}

static __attribute__((noinline)) clt_buffer make_buffer(void)
{
    if (!context.id) {
        clt_device device = clt_device_best(NULL);
        context = clt_context_create(&device, 1);
    }
    return clt_buffer_allocate(context, 0, 4096);
}

static __attribute__((noinline)) void take_step(const char *step)
{
    if (step[0] == '=') {
        printf("configured %d\n", clt_configure(step + 1));
    } else if (strcmp(step, "observe") == 0) {
        clt_on_finding(count_finding, NULL, NULL);
    } else if (strcmp(step, "clean") == 0) {
        clt_release(make_buffer());
    } else if (strcmp(step, "leak") == 0) {
        for (int i = 0; i < 3; i++)
            clRetainMemObject(make_buffer().id);
    } else if (strcmp(step, "misuse") == 0) {
        clt_buffer buffer = make_buffer();
        clt_release(buffer);
        clt_release(buffer);
    } else if (strcmp(step, "raw-release") == 0) {
        clt_buffer buffer = make_buffer();
        clReleaseMemObject(buffer.id);
        printf("held %d\n", clt_is_held(buffer));
        context = (clt_context){0};
    } else if (strcmp(step, "check") == 0) {
        printf("%zu held\n", clt_check_leaks(CLT_MARK_START));
    }
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        take_step(argv[i]);
    clt_release(context);
    return 0;
}
