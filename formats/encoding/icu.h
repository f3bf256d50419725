// ICU's C functions, which report a failure through their last parameter.
#pragma once

#include <unicode/utypes.h>

#include <string>
#include <type_traits>

#include "latcrypt/latcrypt.h"

namespace latcrypt::formats {

// For calls that no input can make fail. Throws Error if one does.
template <class Function, class... Arguments>
auto call_icu(Function function, Arguments... arguments) {
  UErrorCode status = U_ZERO_ERROR;
  const auto check = [&] {
    if (U_FAILURE(status) != 0) {
      throw Error(std::string("ICU cannot convert text: ") + u_errorName(status));
    }
  };
  if constexpr (std::is_void_v<decltype(function(arguments..., &status))>) {
    function(arguments..., &status);
    check();
  } else {
    const auto result = function(arguments..., &status);
    check();
    return result;
  }
}

}  // namespace latcrypt::formats
