/* The terminal as a full screen. */
#include "cli/screen.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "cli/signals.h"
#include "cli/support.h"

/* The alternate screen, no cursor and no wrapping; and back. */
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[?7h\033[?25h\033[?1049l"
#define HOME "\033[H"
#define CLEAR_LINE "\033[2K"
#define CLEAR_BELOW "\033[J"
#define DEFAULT_ROWS 24

static struct termios original;
static bool has_keys;

bool clt_screen_is_possible(void)
{
    const char *type = getenv("TERM");
    return isatty(STDOUT_FILENO) && type && strcmp(type, "dumb") != 0;
}

void clt_screen_enter(void)
{
    clt_signals_take();
    /* In the background, wait to be brought forward as any program that wants the terminal does. */
    pid_t foreground = tcgetpgrp(STDOUT_FILENO);
    if (foreground > 0 && foreground != getpgrp())
        clt_signal_suffer(SIGTTOU);

    has_keys = tcgetattr(STDIN_FILENO, &original) == 0;
    if (has_keys) {
        struct termios single = original;
        single.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        single.c_cc[VMIN] = 1;
        single.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &single);
    }
    fputs(ENTER, stdout);
}

void clt_screen_leave(void)
{
    fputs(LEAVE, stdout);
    fflush(stdout);
    if (has_keys)
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &original);
}

size_t clt_screen_rows(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row ? size.ws_row : DEFAULT_ROWS;
}

void clt_screen_show(const char *lines)
{
    fputs(HOME, stdout);
    /* No newline after the last row, which would scroll the first away. */
    for (size_t rows = clt_screen_rows(); *lines && rows > 0; rows--) {
        size_t length = strcspn(lines, "\n");
        printf(CLEAR_LINE "%.*s%s", (int)length, lines, rows > 1 ? "\n" : "");
        lines += length + (lines[length] == '\n');
        if (!*lines && rows > 1)
            fputs(CLEAR_BELOW, stdout);
    }
    fflush(stdout);
}

int clt_screen_wait(double deadline)
{
    struct pollfd sources[] = {
        {.fd = clt_signals_take(), .events = POLLIN},
        {.fd = has_keys ? STDIN_FILENO : -1, .events = POLLIN},
    };
    if (poll(sources, 2, clt_milliseconds_until(deadline)) == 0)
        return CLT_SCREEN_TIME_UP;

    struct signalfd_siginfo signal;
    while (clt_signals_next(&signal)) {
        int number = (int)signal.ssi_signo;
        if (clt_signal_interrupts(number) || clt_signal_stops(number)) {
            clt_screen_leave();
            clt_signal_suffer(number);
            clt_screen_enter();
        }
    }
    if (!sources[1].revents)
        return CLT_SCREEN_REDRAW;
    /* A terminal that has gone reads as the key that quits. */
    unsigned char key;
    return read(STDIN_FILENO, &key, 1) == 1 ? key : 'q';
}
