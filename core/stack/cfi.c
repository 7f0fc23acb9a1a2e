/*
 * Runs DWARF call frame instructions for the three registers that a walk needs. Whatever it does
 * not know makes the rule unknown, and libgcc then unwinds that stack.
 */
#include "core/stack/cfi.h"

#include <dwarf.h>
#include <stdbool.h>
#include <string.h>

#include "core/stack/processor.h"

/* libgcc exports this without a header. It also knows the code that a JIT has registered. */
struct dwarf_eh_bases {
    void *text;
    void *data;
    void *function;
};
const void *_Unwind_Find_FDE(void *address, struct dwarf_eh_bases *bases);

enum {
    REMEMBERED_MAX = 8,
    OPERAND_MASK = 0x3f,
};

struct reader {
    const uint8_t *at;
    const uint8_t *end;
    bool failed;
};

/* One row of DWARF's table. */
struct row {
    struct clt_frame_rule rule;
    enum {
        RETURN_ELSEWHERE,
        RETURN_AT_CALLER,
        RETURN_UNDEFINED
    } return_address;
};

struct machine {
    struct reader code;
    uintptr_t location;
    uint64_t code_alignment;
    int64_t data_alignment;
    struct row row;
    struct row remembered[REMEMBERED_MAX];
    unsigned remembered_count;
};

/* Splits the next `size` bytes off `reader`. */
static struct reader take(struct reader *reader, uint64_t size)
{
    if (size > (uint64_t)(reader->end - reader->at)) {
        reader->failed = true;
        return (struct reader){reader->end, reader->end, true};
    }
    reader->at += size;
    return (struct reader){reader->at - size, reader->at, false};
}

static uint64_t read_fixed(struct reader *reader, size_t size)
{
    struct reader bytes = take(reader, size);
    uint64_t value = 0;
    memcpy(&value, bytes.at, bytes.end - bytes.at);
    return value;
}

static uint64_t read_leb128(struct reader *reader, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 7; shift < 64; shift += 7) {
        uint64_t byte = read_fixed(reader, 1);
        value |= (byte & 0x7f) << (shift - 7);
        if (!(byte & 0x80))
            return is_signed && byte & 0x40 ? value | UINT64_MAX << shift : value;
    }
    reader->failed = true;
    return 0;
}

static uint64_t read_unsigned(struct reader *reader)
{
    return read_leb128(reader, false);
}

/* Reads an offset, and multiplies it by `factor`. */
static int32_t read_offset(struct reader *reader, bool is_signed, int64_t factor)
{
    int32_t offset;
    if (__builtin_mul_overflow((int64_t)read_leb128(reader, is_signed), factor, &offset))
        reader->failed = true;
    return offset;
}

static void skip_pointer(struct reader *reader, uint64_t encoding)
{
    uint64_t format = encoding & 0x07;
    if (encoding == DW_EH_PE_aligned)
        reader->failed = true;
    if (format == DW_EH_PE_udata4)
        take(reader, 4);
    else if (format == DW_EH_PE_absptr || format == DW_EH_PE_udata8)
        take(reader, 8);
    else
        reader->failed = true;
}

/* Reads an expression, and tells whether it is frame pointer + `*offset`, loaded from or not. */
static bool read_fp_expression(struct reader *reader, bool loaded, int32_t *offset)
{
    struct reader expression = take(reader, read_unsigned(reader));
    if (read_fixed(&expression, 1) != DW_OP_breg0 + CLT_DWARF_FP)
        return false;
    *offset = read_offset(&expression, true, 1);
    if (loaded && read_fixed(&expression, 1) != DW_OP_deref)
        return false;
    return !expression.failed && expression.at == expression.end;
}

static void set_register(struct machine *machine, uint64_t number, enum clt_saved_rule saved,
                         int32_t offset)
{
    struct row *row = &machine->row;
    if (number == CLT_DWARF_FP) {
        row->rule.saved = saved;
        row->rule.saved_offset = offset;
    } else if (number == CLT_DWARF_RETURN) {
        row->return_address = saved == CLT_SAVED_AT_CALLER ? RETURN_AT_CALLER : RETURN_ELSEWHERE;
        row->rule.return_offset = offset;
    } else if (number == CLT_DWARF_SP) {
        machine->code.failed = true;
    }
}

/* Runs an instruction that says where register `number` is. */
static void run_register_instruction(struct machine *machine, unsigned opcode, uint64_t number)
{
    struct reader *code = &machine->code;
    enum clt_saved_rule saved = CLT_SAVED_UNKNOWN;
    int32_t offset = 0;
    switch (opcode) {
    case DW_CFA_offset_extended:
    case DW_CFA_offset_extended_sf:
        saved = CLT_SAVED_AT_CALLER;
        offset = read_offset(code, opcode == DW_CFA_offset_extended_sf, machine->data_alignment);
        break;
    case DW_CFA_restore_extended:
    case DW_CFA_same_value:
        saved = CLT_SAVED_UNTOUCHED;
        break;
    case DW_CFA_expression:
        if (read_fp_expression(code, false, &offset))
            saved = CLT_SAVED_AT_FP;
        break;
    case DW_CFA_register:
        read_unsigned(code);
        break;
    case DW_CFA_undefined:
        if (number == CLT_DWARF_RETURN) {
            machine->row.return_address = RETURN_UNDEFINED;
            return;
        }
        break;
    default:
        code->failed = true;
    }
    set_register(machine, number, saved, offset);
}

static enum clt_caller_rule read_base_register(struct reader *code)
{
    uint64_t number = read_unsigned(code);
    if (number == CLT_DWARF_SP)
        return CLT_CALLER_FROM_SP;
    return number == CLT_DWARF_FP ? CLT_CALLER_FROM_FP : CLT_CALLER_UNKNOWN;
}

static void run_extended_instruction(struct machine *machine, unsigned opcode)
{
    struct reader *code = &machine->code;
    struct clt_frame_rule *rule = &machine->row.rule;
    /* DWARF lets only a whole new rule follow an expression. */
    if (rule->caller == CLT_CALLER_BEHIND_FP &&
        (opcode == DW_CFA_def_cfa_register || opcode == DW_CFA_def_cfa_offset))
        code->failed = true;

    switch (opcode) {
#ifdef CLT_SIGNS_RETURNS
    case DW_CFA_AARCH64_negate_ra_state: /* it does no harm to strip an address that is unsigned */
#endif
    case DW_CFA_nop:
        break;
    case DW_CFA_advance_loc1:
    case DW_CFA_advance_loc2:
    case DW_CFA_advance_loc4:
        machine->location +=
            read_fixed(code, 1u << (opcode - DW_CFA_advance_loc1)) * machine->code_alignment;
        break;
    case DW_CFA_def_cfa:
        rule->caller = read_base_register(code);
        rule->caller_offset = read_offset(code, false, 1);
        break;
    case DW_CFA_def_cfa_register:
        rule->caller = read_base_register(code);
        break;
    case DW_CFA_def_cfa_offset:
        rule->caller_offset = read_offset(code, false, 1);
        break;
    case DW_CFA_def_cfa_expression:
        rule->caller = CLT_CALLER_BEHIND_FP;
        if (!read_fp_expression(code, true, &rule->caller_offset))
            code->failed = true;
        break;
    case DW_CFA_remember_state:
        if (machine->remembered_count < REMEMBERED_MAX)
            machine->remembered[machine->remembered_count++] = machine->row;
        else
            code->failed = true;
        break;
    case DW_CFA_restore_state:
        if (machine->remembered_count > 0)
            machine->row = machine->remembered[--machine->remembered_count];
        else
            code->failed = true;
        break;
    case DW_CFA_GNU_args_size:
        read_unsigned(code);
        break;
    default:
        run_register_instruction(machine, opcode, read_unsigned(code));
    }
}

/* Runs `code` up to the row of the call that precedes `return_address`. */
static bool run(struct machine *machine, struct reader code, uintptr_t return_address)
{
    machine->code = code;
    while (!machine->code.failed && machine->code.at < machine->code.end &&
           machine->location < return_address) {
        unsigned opcode = read_fixed(&machine->code, 1);
        unsigned operand = opcode & OPERAND_MASK;
        switch (opcode - operand) {
        case DW_CFA_advance_loc:
            machine->location += operand * machine->code_alignment;
            break;
        case DW_CFA_offset:
            run_register_instruction(machine, DW_CFA_offset_extended, operand);
            break;
        case DW_CFA_restore:
            run_register_instruction(machine, DW_CFA_restore_extended, operand);
            break;
        default:
            run_extended_instruction(machine, opcode);
        }
    }
    return !machine->code.failed;
}

/* The body of the CIE or FDE at `entry`. */
static struct reader open_entry(const uint8_t *entry)
{
    uint32_t length;
    memcpy(&length, entry, sizeof length);
    const uint8_t *body = entry + sizeof length;
    bool is_64_bit = length == UINT32_MAX;
    return (struct reader){body, is_64_bit ? body : body + length, is_64_bit};
}

/* Leaves both readers at their instructions. It fails on the mark of a signal frame, 'S'. */
static bool read_headers(struct machine *machine, struct reader *common, struct reader *function)
{
    take(common, sizeof(uint32_t));
    uint64_t version = read_fixed(common, 1);
    const char *augmentation = (const char *)common->at;
    take(common, strnlen(augmentation, common->end - common->at) + 1);
    machine->code_alignment = read_unsigned(common);
    machine->data_alignment = read_offset(common, true, 1);
    if ((version != 1 && version != 3) || read_fixed(common, 1) != CLT_DWARF_RETURN ||
        common->failed || augmentation[0] != 'z')
        return false;

    uint64_t address_encoding = DW_EH_PE_absptr;
    struct reader data = take(common, read_unsigned(common));
    for (const char *letter = augmentation + 1; *letter; letter++) {
        /* These have no data: signing with AArch64's B key, and a stack with memory tags. */
        if (*letter == 'B' || *letter == 'G')
            continue;
        uint64_t encoding = read_fixed(&data, 1);
        if (*letter == 'R')
            address_encoding = encoding;
        else if (*letter == 'P')
            skip_pointer(&data, encoding);
        else if (*letter != 'L')
            return false;
    }

    skip_pointer(function, address_encoding);
    skip_pointer(function, address_encoding);
    take(function, read_unsigned(function));
    return !data.failed;
}

/* A signal trampoline may have no unwind information. libgcc knows it by sight. */
static bool returns_from_signal(uintptr_t address)
{
    static const uint8_t sigreturn[] = CLT_SIGRETURN_CODE;
    const volatile uint8_t *code = (const uint8_t *)address;
    for (size_t i = 0; i < sizeof sigreturn - 1; i++)
        if (code[i] != sigreturn[i])
            return false;
    return true;
}

struct clt_frame_rule clt_frame_rule_at(uintptr_t return_address)
{
    const struct clt_frame_rule unknown = {.caller = CLT_CALLER_UNKNOWN};
    struct dwarf_eh_bases bases;
    const uint8_t *entry = _Unwind_Find_FDE((void *)(return_address - 1), &bases);
    if (!entry && !returns_from_signal(return_address))
        return (struct clt_frame_rule){.caller = CLT_CALLER_UNLISTED};
    if (!entry)
        return unknown;

    struct reader function = open_entry(entry);
    const uint8_t *link = function.at;
    int32_t distance = (int32_t)read_fixed(&function, sizeof distance);
    if (function.failed)
        return unknown;
    struct reader common = open_entry(link - distance);
    struct machine machine = {.location = (uintptr_t)bases.function};
    if (!read_headers(&machine, &common, &function) || !run(&machine, common, return_address) ||
        !run(&machine, function, return_address))
        return unknown;

    if (machine.row.return_address == RETURN_UNDEFINED)
        return (struct clt_frame_rule){.caller = CLT_CALLER_NONE};
    return machine.row.return_address == RETURN_AT_CALLER ? machine.row.rule : unknown;
}
