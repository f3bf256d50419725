// gzip (RFC 1952), through zlib.
#pragma once

#include "workflows/io/line_reader.h"

namespace latcrypt::workflows::certs {

bool starts_gzip(std::string_view bytes);

// The contents of every member in turn. After the last good byte of a stream that is cut or
// damaged, it throws FormatError.
ByteSource gunzip(ByteSource compressed);

}  // namespace latcrypt::workflows::certs
