// What the single and batch forms of encrypt and decrypt share.
#pragma once

#include "workflows/age/files.h"

namespace latcrypt::workflows {

// The options of the single form, followed by `own`.
std::vector<Option> with_encrypt_options(std::vector<Option> own);
std::vector<Option> with_decrypt_options(std::vector<Option> own);

Outcome encrypt_files(const Arguments& arguments, Form form);
Outcome decrypt_files(const Arguments& arguments, Form form);

}  // namespace latcrypt::workflows
