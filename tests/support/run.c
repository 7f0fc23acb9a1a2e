/* Starts a program under one way in, and collects what it leaves. */
#include "tests/support/run.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORDS_MAX 128
#define SILENCE_LIMIT_MS (60000 * TEST_SLOWNESS)
#define DESCRIBED_BYTES 6000

struct words {
    const char *items[WORDS_MAX];
    size_t count;
};

static void add(struct words *words, const char *word)
{
    cr_assert_lt(words->count + 1, WORDS_MAX);
    words->items[words->count++] = word;
}

static void add_all(struct words *words, const char *const *list)
{
    for (; list && *list; list++)
        add(words, *list);
}

static const char *join(const struct words *words, const char *separator)
{
    const char *text = "";
    for (size_t i = 0; i < words->count; i++)
        text = text_format("%s%s%s", text, i > 0 ? separator : "", words->items[i]);
    return text;
}

static const char *find_program(const struct request *request)
{
    if (strchr(request->program, '/') || !file_exists(program_path(request->program)))
        return request->program;
    return program_path(request->way == WAY_DROP_IN ? text_format("%s-drop-in", request->program)
                                                    : request->program);
}

static void plan(const struct request *request, const char *report_path, struct words *arguments,
                 struct words *environment)
{
    struct words options = {0};
    if (report_path)
        add(&options, text_format("json=%s", report_path));
    add_all(&options, request->options);

    if (request->way == WAY_COMMAND) {
        add(arguments, command_path());
        for (size_t i = 0; i < options.count; i++)
            add(arguments, text_format("--%s", options.items[i]));
        add(arguments, "--");
    } else if (options.count > 0) {
        add(environment, text_format("CLTRACK_OPTIONS=%s", join(&options, ":")));
    }
    if (request->way == WAY_LAYER)
        add(environment, text_format("OPENCL_LAYERS=%s", library_path()));
    if (request->plain_loader)
        add(environment, text_format("LD_LIBRARY_PATH=%s", plain_loader_folder()));
    add_all(environment, request->environment);
    add(arguments, find_program(request));
    add_all(arguments, request->arguments);
}

static void become_program(const struct request *request, const struct words *arguments,
                           const struct words *environment)
{
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);

    /* With the first, a Criterion program would take itself for a worker of this one. */
    unsetenv("BXFI_MAP");
    unsetenv("CLTRACK_OPTIONS");
    unsetenv("OPENCL_LAYERS");
    driver_set_environment(request->driver);
    for (size_t i = 0; i < environment->count; i++)
        putenv((char *)environment->items[i]);
    if (request->directory && chdir(request->directory) != 0)
        _exit(126);
    if (request->prepare)
        request->prepare();
    execvp(arguments->items[0], (char *const *)arguments->items);
    perror(arguments->items[0]);
    _exit(127);
}

struct run *run_start(const struct request *request)
{
    static unsigned serial;
    if (!driver_is_installed(request->driver))
        cr_skip_test("%s is not installed, or has no device here", driver_name(request->driver));

    struct run *run = kept(calloc(1, sizeof *run));
    run->out = calloc(1, 1);
    run->err = calloc(1, 1);
    if (request->way != WAY_NONE && !request->no_report)
        run->report_path = scratch_path(text_format("report-%u.json", ++serial));
    struct words arguments = {0}, environment = {0};
    plan(request, run->report_path, &arguments, &environment);
    run->command_line = text_format("on %s: %s %s", driver_name(request->driver),
                                    join(&environment, " "), join(&arguments, " "));

    /* Stdin is a socket, since writing to one that is closed need not raise SIGPIPE. */
    int ends[3][2];
    cr_assert(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends[0]) == 0 &&
              pipe2(ends[1], O_CLOEXEC) == 0 && pipe2(ends[2], O_CLOEXEC) == 0);
    run->pid = fork();
    cr_assert_geq(run->pid, 0, "fork: %s", strerror(errno));
    for (int stream = 0; stream < 3; stream++) {
        if (run->pid == 0)
            dup2(ends[stream][1], stream);
        close(ends[stream][1]);
        run->descriptors[stream] = ends[stream][0];
    }
    if (run->pid == 0)
        become_program(request, &arguments, &environment);
    if (request->input) {
        run_send(run, request->input);
        shutdown(run->descriptors[STDIN_FILENO], SHUT_WR);
    }
    return run;
}

void run_send(struct run *run, const char *text)
{
    send(run->descriptors[STDIN_FILENO], text, strlen(text), MSG_NOSIGNAL);
}

static void read_stream(struct run *run, int stream, char **text)
{
    char chunk[65536];
    ssize_t count = read(run->descriptors[stream], chunk, sizeof chunk);
    if (count <= 0) {
        close(run->descriptors[stream]);
        run->descriptors[stream] = -1;
        return;
    }
    char *grown = realloc(*text, run->lengths[stream] + count + 1);
    if (!grown)
        abort();
    memcpy(grown + run->lengths[stream], chunk, count);
    run->lengths[stream] += count;
    grown[run->lengths[stream]] = '\0';
    *text = grown;
}

/* Returns false once both streams have ended. */
static bool read_more(struct run *run)
{
    struct pollfd streams[] = {{.fd = run->descriptors[STDOUT_FILENO], .events = POLLIN},
                               {.fd = run->descriptors[STDERR_FILENO], .events = POLLIN}};
    if (streams[0].fd < 0 && streams[1].fd < 0)
        return false;
    if (poll(streams, 2, SILENCE_LIMIT_MS) == 0) {
        kill(-run->pid, SIGKILL);
        cr_assert_fail("it hangs\n%s", run_describe(run));
    }
    if (streams[0].revents)
        read_stream(run, STDOUT_FILENO, &run->out);
    if (streams[1].revents)
        read_stream(run, STDERR_FILENO, &run->err);
    return true;
}

void run_await(struct run *run, const char *text)
{
    while (!strstr(run->out, text) && !strstr(run->err, text))
        cr_assert(read_more(run), "it ended without printing \"%s\"\n%s", text, run_describe(run));
}

struct run *run_finish(struct run *run)
{
    close(run->descriptors[STDIN_FILENO]);
    while (read_more(run))
        continue;
    int status;
    cr_assert_eq(TEMP_FAILURE_RETRY(waitpid(run->pid, &status, 0)), run->pid);
    run->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    run->status = run->signal ? 128 + run->signal : WEXITSTATUS(status);

    if (run->report_path && file_exists(run->report_path)) {
        json_error_t error;
        run->report = json_load_file(run->report_path, 0, &error);
        cr_assert_not_null(run->report, "bad report: %s\n%s", error.text, run_describe(run));
    }
    return run;
}

const char *run_describe(const struct run *run)
{
    return text_format("%s\nstatus %d\n--- stdout\n%.*s--- stderr\n%.*s", run->command_line,
                       run->status, DESCRIBED_BYTES, run->out, DESCRIBED_BYTES, run->err);
}
