/* Escaping, sizes and counts as text. */
#include "report/formats/text_format.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "report/support/file.h"
#include "report/support/xalloc.h"

/* Returns the length of the first character, or 0 if it is not valid UTF-8. */
static size_t decode(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return 0;
    size_t length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    *code &= 0x7f >> length;
    for (size_t index = 1; index < length; index++) {
        if ((bytes[index] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[index] & 0x3f);
    }
    bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[length] && *code <= 0x10ffff && !is_surrogate ? length : 0;
}

size_t clt_utf8_length(const char *text)
{
    uint32_t code;
    return decode(text, &code);
}

size_t clt_printable_length(const char *text)
{
    uint32_t code;
    size_t length = decode(text, &code);
    bool is_control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    bool moves_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    /* The runners of GitHub and Azure obey these anywhere in a line of a log. */
    bool is_command = code == '#' && (!strncmp(text, "##[", 3) || !strncmp(text, "##vso[", 6));
    return is_control || moves_text || is_command ? 0 : length;
}

void clt_print_text(FILE *out, const char *text)
{
    while (text && *text) {
        size_t run = 0;
        for (size_t length; (length = clt_printable_length(text + run)) > 0;)
            run += length;
        fwrite(text, 1, run, out);
        text += run;
        if (*text)
            fprintf(out, "\\x%02x", (unsigned char)*text++);
    }
}

struct clt_short_text clt_size_words(uint64_t bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    double amount = (double)bytes;
    while (amount >= 1023.95) {
        amount /= 1024;
        unit++;
    }
    unsigned tenths = ((unsigned)(amount * 20) + 1) / 2;
    struct clt_short_text words;
    if (tenths % 10)
        snprintf(words.text, sizeof words.text, "%u.%u %s", tenths / 10, tenths % 10, units[unit]);
    else
        snprintf(words.text, sizeof words.text, "%u %s", tenths / 10, units[unit]);
    return words;
}

struct clt_short_text clt_count_words(uint64_t count, const char *noun)
{
    char last = noun[strlen(noun) - 1];
    const char *plural = last == 's' || last == 'h' ? "es" : "s";
    struct clt_short_text words;
    snprintf(words.text, sizeof words.text, "%" PRIu64 " %s%s", count, noun,
             count == 1 ? "" : plural);
    return words;
}

struct clt_short_text clt_signal_words(int signal)
{
    struct clt_short_text words;
#if __GLIBC_PREREQ(2, 32)
    if (sigabbrev_np(signal)) {
        snprintf(words.text, sizeof words.text, "SIG%s", sigabbrev_np(signal));
        return words;
    }
#endif
    snprintf(words.text, sizeof words.text, "signal %d", signal);
    return words;
}

void clt_print_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message;
    int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    clt_xcheck(length < 0 ? NULL : message);

    struct clt_strbuf line;
    FILE *out = clt_strbuf_open(&line);
    fputs("cltrack: ", out);
    clt_print_text(out, message);
    fputc('\n', out);
    clt_strbuf_close(&line);
    clt_stream_write(stderr, line.text, line.size);
    free(line.text);
    free(message);
}
