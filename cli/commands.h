// The table of commands. A row NAME stands for `Command NAME_command()`, defined in
// cli/commands/NAME.cpp.
#pragma once

#include "cli/support/command.h"

// In the order of --help.
// clang-format off
#define LATCRYPT_COMMANDS(ROW) \
  ROW(keygen) \
  ROW(sign) \
  ROW(verify) \
  ROW(encrypt) \
  ROW(decrypt) \
  ROW(batch_sign) \
  ROW(batch_verify) \
  ROW(batch_encrypt) \
  ROW(batch_decrypt)
  ROW(batch_certs)
  ROW(batch_keygen) \
  ROW(batch_sign) \
  ROW(batch_verify) \
  ROW(batch_jobs) \
  ROW(inspect) \
  ROW(convert) \
  ROW(algorithms)
// clang-format on

namespace latcrypt::cli {

#define LATCRYPT_DECLARE_COMMAND(name) Command name##_command();
LATCRYPT_COMMANDS(LATCRYPT_DECLARE_COMMAND)
#undef LATCRYPT_DECLARE_COMMAND

}  // namespace latcrypt::cli
