// gzip (RFC 1952), through ISA-L.
#pragma once

#include "workflows/io/byte_source.h"

namespace latcrypt::workflows::certs {

// The contents of every member in turn. After the last good byte of a stream that is cut or
// damaged, it throws a Failure for the file `name`.
ByteSource gunzip(ByteSource compressed, std::string name);

}  // namespace latcrypt::workflows::certs
