// The forms of a dump that other programs keep their certificates in. Each reader takes a whole
// piece, and throws FormatError where it can read no further.
#pragma once

#include "formats/dump/record_writer.h"

namespace latcrypt::formats::dump {

// JKS and JCEKS.
bool starts_java_store(ByteView head);
void read_java_store(ByteView store, RecordWriter& out);

bool starts_pkcs12(ByteView head);
void read_pkcs12(ByteView store, std::optional<ByteView> passphrase, RecordWriter& out);

// NSS's certdata.txt.
bool is_certdata(std::string_view head);
void read_certdata(std::string_view text, RecordWriter& out);

// Certificate Transparency: answers to get-entries, and data tiles of the static API.
bool is_log_entries(std::string_view head);
void read_log_entries(std::span<char> text, RecordWriter& out);
bool starts_log_tile(ByteView head);
void read_log_tile(ByteView tile, RecordWriter& out);

}  // namespace latcrypt::formats::dump
