/* Puts all of the static library's code in one piece, with the bounds of core/embedded.h. */
SECTIONS
{
  .text : {
    clt_code_start = .;
    *(.text .text.*)
    clt_code_end = .;
  }
}
