/*
 * Reads CPython's frames straight from its memory, since the caller may have released the GIL. Only
 * the thread itself changes its frames, and they keep their code objects alive.
 */
#include <string.h>

#include "core/runtime/python_layout.h"
#include "core/runtime/python_lines.h"
#include "core/runtime/runtime.h"

#define FIELD(type, object, offset) (*(type const *)((const char *)(object) + (offset)))
#define POINTER(object, offset) FIELD(const char *, object, offset)

#define OWNED_BY_GENERATOR 1
#define OWNED_BY_INTERPRETER 3 /* and above: no function's frame, but a mark on the native stack   \
                                */
#define REFERENCE_TAGS ((uintptr_t)7)

struct python {
    struct clt_runtime runtime;
    struct clt_python_layout layout;
    const char *(*this_thread)(void);
    const char *const *finalizing;
};

/* The content of a str or a bytes object. */
struct span {
    const uint8_t *bytes;
    size_t size;
    unsigned width; /* of a character */
};

/*
 * An instruction, by its code object and offset. Another code object may take over that address,
 * and even those of its strings, so this has a copy of all that the frame was made from.
 */
struct known {
    struct clt_memo_key key;
    struct clt_ledger_frame frame;
    int first_line;
    uint16_t name_width, file_width;
    size_t name_size, file_size, lines_size, lines_used;
    uint8_t bytes[]; /* the name, the file, and the part of the line table that was used */
};

static CLT_ALWAYS_INLINE struct span text_span(const struct clt_python_layout *layout,
                                               const char *text)
{
    enum {
        KIND = 7,
        COMPACT = 8,
        ASCII = 16
    };
    unsigned state = FIELD(uint32_t, text, 32 + layout->header_extra) >> layout->text.kind_bit;
    const char *bytes = clt_unlikely(!(state & COMPACT)) ? POINTER(text, layout->text.compact_size)
                        : state & ASCII                  ? text + layout->text.ascii_size
                                                         : text + layout->text.compact_size;
    size_t length = FIELD(size_t, text, 16 + layout->header_extra);
    return (struct span){(const uint8_t *)bytes, length * (state & KIND), state & KIND};
}

static CLT_ALWAYS_INLINE struct span bytes_span(const struct clt_python_layout *layout,
                                                const char *bytes)
{
    return (struct span){(const uint8_t *)bytes + 32 + layout->header_extra,
                         FIELD(size_t, bytes, 16 + layout->header_extra), 1};
}

/* Python keeps a byte of a path that is no UTF-8 as a surrogate from U+DC80 on. */
static void encode(struct clt_name *name, struct span text)
{
    name->length = 0;
    for (size_t at = 0; at < text.size && name->length < sizeof name->bytes; at += text.width) {
        uint32_t character = text.width == 1   ? text.bytes[at]
                             : text.width == 2 ? FIELD(uint16_t, text.bytes, at)
                                               : FIELD(uint32_t, text.bytes, at);
        if (character >= 0xdc80 && character <= 0xdcff)
            clt_name_add_byte(name, character & 0xff);
        else
            clt_name_add_character(name, character);
    }
}

static CLT_COLD struct clt_ledger_frame learn(const struct clt_python_layout *layout,
                                              struct clt_runtime_frames *frames,
                                              struct clt_memo_key key)
{
    const char *code = (const char *)key.first;
    struct span name = text_span(layout, POINTER(code, layout->code.name));
    struct span file = text_span(layout, POINTER(code, layout->code.file));
    struct span lines = bytes_span(layout, POINTER(code, layout->code.lines));
    int first_line = FIELD(int, code, layout->code.first_line);
    struct clt_python_line found =
        clt_python_line_at(layout->minor, lines.bytes, lines.size, first_line, (int64_t)key.second);
    encode(&frames->function, name);
    encode(&frames->file, file);
    struct clt_ledger_frame frame = {
        .offset = found.line > 0 ? (uint64_t)found.line : 0,
        .module = clt_function_intern(CLT_LANGUAGE_PYTHON, &frames->file, &frames->function),
    };

    size_t size = sizeof(struct known) + name.size + file.size + found.used;
    struct known *known =
        frame.module ? clt_memo_add(&frames->known[CLT_LANGUAGE_PYTHON], key, size) : NULL;
    if (known) {
        *known = (struct known){key,       frame,     first_line, name.width, file.width,
                                name.size, file.size, lines.size, found.used};
        void *next = mempcpy(known->bytes, name.bytes, name.size);
        memcpy(mempcpy(next, file.bytes, file.size), lines.bytes, found.used);
    }
    return frame;
}

static CLT_ALWAYS_INLINE bool is_text(struct span text, const uint8_t *bytes, size_t size,
                                      unsigned width)
{
    return text.size == size && text.width == width && memcmp(text.bytes, bytes, size) == 0;
}

static CLT_ALWAYS_INLINE bool still_holds(const struct clt_python_layout *layout,
                                          const struct known *known, const char *code)
{
    const uint8_t *file = known->bytes + known->name_size;
    struct span lines = bytes_span(layout, POINTER(code, layout->code.lines));
    return FIELD(int, code, layout->code.first_line) == known->first_line &&
           is_text(text_span(layout, POINTER(code, layout->code.name)), known->bytes,
                   known->name_size, known->name_width) &&
           is_text(text_span(layout, POINTER(code, layout->code.file)), file, known->file_size,
                   known->file_width) &&
           lines.size == known->lines_size &&
           memcmp(lines.bytes, file + known->file_size, known->lines_used) == 0;
}

/* Another thread may replace the array of copies, and free the old one, while it is read. */
static const char *own_instructions(const struct clt_python_layout *layout, const char *frame,
                                    const char *code)
{
    size_t entry =
        sizeof(size_t) + FIELD(int32_t, frame, layout->frame.copy_index) * sizeof(void *);
    const char *copies, *instructions;
    do {
        copies = clt_load_acquire(POINTER(code, layout->code.copies));
        instructions = clt_load_acquire(POINTER(copies, entry));
    } while (copies != clt_load_acquire(POINTER(code, layout->code.copies)));
    return instructions;
}

/* In bytes. It is negative before the first instruction. */
static CLT_ALWAYS_INLINE int64_t instruction_offset(const struct clt_python_layout *layout,
                                                    const char *frame, const char *code)
{
    if (layout->minor < 11)
        return (int64_t)FIELD(int, frame, layout->frame.instruction) * (layout->minor == 9 ? 1 : 2);
    const char *start =
        layout->code.copies ? own_instructions(layout, frame, code) : code + layout->code.size;
    return POINTER(frame, layout->frame.instruction) - start;
}

/* Python's own tracebacks leave out a frame that is still in its prologue, and so do we. */
static CLT_ALWAYS_INLINE void add_frame(const struct clt_python_layout *layout,
                                        struct clt_runtime_frames *frames, const char *frame,
                                        unsigned owner)
{
    const char *code =
        (const char *)(FIELD(uintptr_t, frame, layout->frame.code) & ~REFERENCE_TAGS);
    int64_t offset = instruction_offset(layout, frame, code);
    if (layout->code.first_traceable && owner != OWNED_BY_GENERATOR &&
        offset < INT64_C(2) * FIELD(int, code, layout->code.first_traceable))
        return;
    struct clt_memo_key key = {(uintptr_t)code, (uintptr_t)offset};
    const struct known *known = clt_memo_find(&frames->known[CLT_LANGUAGE_PYTHON], key);
    bool is_known = known && still_holds(layout, known, code);
    clt_runtime_frames_add(frames, clt_likely(is_known) ? known->frame : learn(layout, frames, key),
                           CLT_ANCHOR_CALLER);
}

/*
 * The thread that shuts Python down frees the states of the others, though not their frames. So
 * what was read from a state counts only if that had still not begun afterwards.
 */
static bool is_intact(const struct python *python, const char *thread)
{
    const char *finalizing = clt_load_acquire(*python->finalizing);
    return !finalizing || finalizing == thread;
}

static bool read_frames(struct clt_runtime *runtime, struct clt_runtime_frames *frames)
{
    const struct python *python = (const struct python *)runtime;
    const struct clt_python_layout *layout = &python->layout;
    if (!layout->minor)
        return false;
    const char *thread = python->this_thread();
    if (!thread || !is_intact(python, thread))
        return true;
    const char *cframe =
        layout->thread.cframe ? clt_load_acquire(POINTER(thread, layout->thread.cframe)) : NULL;
    if (!is_intact(python, thread))
        return true;
    const char *holder = cframe && layout->minor >= 11 ? cframe : thread;
    const char *frame = clt_load_acquire(POINTER(holder, layout->thread.frame));
    if (!is_intact(python, thread))
        return true;

    /* Past the limit, the walk goes on only to find the last frame's anchor. */
    unsigned anchored = frames->depth;
    for (; frame && anchored < frames->limit; frame = POINTER(frame, layout->frame.previous)) {
        unsigned owner = layout->frame.owner ? FIELD(uint8_t, frame, layout->frame.owner) : 0;
        uintptr_t anchor = (uintptr_t)frame;
        if (owner < OWNED_BY_INTERPRETER) {
            if (frames->depth < frames->limit)
                add_frame(layout, frames, frame, owner);
            if (layout->minor >= 12 ||
                (layout->frame.is_entry && !FIELD(bool, frame, layout->frame.is_entry)))
                continue;
            anchor = cframe ? (uintptr_t)cframe : CLT_ANCHOR_INTERPRETER;
            cframe = cframe ? POINTER(cframe, layout->cframe_previous) : NULL;
        }
        if (anchored < frames->depth)
            frames->anchors[frames->depth - 1] = anchor;
        anchored = frames->depth;
    }
    return true;
}

static void open_python(struct clt_runtime *runtime, const struct clt_exports *file)
{
    struct python *python = (struct python *)runtime;
    runtime->read = read_frames;
    runtime->interpreter = clt_export_find(file, "_PyEval_EvalFrameDefault");
    python->this_thread = (const char *(*)(void))clt_export_find(file, clt_python.symbol).address;
    const struct clt_python_layout *layout = clt_python_layout_of(file, &python->finalizing);
    if (layout)
        python->layout = *layout;
}

const struct clt_runtime_kind clt_python = {"PyGILState_GetThisThreadState", sizeof(struct python),
                                            open_python};
