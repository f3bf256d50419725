// The table of commands. A row NAME stands for `Command NAME_command::describe()`, defined in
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
  ROW(batch_keygen) \
  ROW(batch_sign) \
  ROW(batch_verify) \
  ROW(batch_encrypt) \
  ROW(batch_decrypt) \
  ROW(batch_certs) \
  ROW(batch_jobs) \
  ROW(serve) \
  ROW(inspect) \
  ROW(convert) \
  ROW(algorithms) \
  ROW(kat) \
  ROW(selftest) \
  ROW(bench) \
  ROW(polymul)
// clang-format on

namespace latcrypt::cli {

#define LATCRYPT_DECLARE_COMMAND(name) \
  namespace name##_command {           \
    Command describe();                \
  }
LATCRYPT_COMMANDS(LATCRYPT_DECLARE_COMMAND)
#undef LATCRYPT_DECLARE_COMMAND

// What a command shares with its batch form.
// clang-format off
namespace sign_command { Outcome run(const Arguments& arguments, Form form); }
namespace verify_command { Outcome run(const Arguments& arguments, Form form); }
namespace encrypt_command { Outcome run(const Arguments& arguments, Form form); }
namespace decrypt_command { Outcome run(const Arguments& arguments, Form form); }
// clang-format on

}  // namespace latcrypt::cli
