// A file of several recipients: age's lines, and public keys in PEM for the KEMs that have no line.
#pragma once

#include "formats/age/keys.h"

namespace latcrypt::formats::age {

// Nothing for a file that is at most one key in another format.
std::optional<KeyList> read_recipients_file(ByteView file);

}  // namespace latcrypt::formats::age
