// The forms of a dump that have a row for each item.
#pragma once

#include "formats/dump/record_writer.h"

namespace latcrypt::formats::dump {

// Of base64 or JSON. It counts the lines itself, since undoing JSON's escapes makes new line ends.
std::uint64_t read_lines(std::span<char> piece, const Layout& layout, Fields fields,
                         RecordWriter& out);
void read_csv(std::string_view text, const Layout& layout, Fields fields, RecordWriter& out);

}  // namespace latcrypt::formats::dump
