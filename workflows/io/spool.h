// Keeping a stream for later, in bounded memory.
#pragma once

#include <string>

#include "workflows/io/byte_source.h"

namespace latcrypt::workflows {

// A new file in $TMPDIR that is gone once it is closed.
File unnamed_file();

// Bytes kept in memory up to a few megabytes, and beyond that in a file that has no name.
class Spool {
 public:
  void append(std::string_view bytes);
  // From the start. Any number of readers may run at once, after the last append.
  [[nodiscard]] ByteSource reader() const;

 private:
  File file_;
  std::uint64_t in_file_ = 0;
  std::string tail_;
};

}  // namespace latcrypt::workflows
