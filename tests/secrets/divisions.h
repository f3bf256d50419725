// Valgrind reports a branch on a secret, but not a division. In the build that it checks, these
// assembler macros put a branch on each operand before every integer division that the compiler
// emits. They touch only the flags, which a division clobbers anyway.
#pragma once

#if defined(__x86_64__) && !defined(__clang__)
asm(R"(
  .macro branch_on suffix, operand:vararg
    cmp\suffix $85, \operand
    jl .Lpast\@
    nop
  .Lpast\@:
  .endm
  .macro checked name, suffix, dividend
    .macro \name\suffix divisor:vararg
      branch_on \suffix, \divisor
      branch_on \suffix, \dividend
      {nooptimize} \name\suffix \divisor
    .endm
  .endm
  .irp name, div, idiv
    checked \name, b, %al
    checked \name, w, %ax
    checked \name, l, %eax
    checked \name, q, %rax
  .endr
)");
#endif
