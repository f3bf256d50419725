#include "workflows/c/boundary.h"

#include "formats/algorithm_table.h"

namespace latcrypt::c {
namespace {

thread_local std::array<char, 512> last_words{};

}  // namespace

latcrypt_status report(latcrypt_status status, std::string_view words) noexcept {
  last_words[words.copy(last_words.data(), last_words.size() - 1)] = '\0';
  return status;
}

latcrypt_status report_exception(latcrypt_status refusal) noexcept {
  try {
    throw;
  } catch (const DeviceError& error) {
    return report(LATCRYPT_NO_DEVICE, error.what());
  } catch (const Error& error) {
    return report(refusal, error.what());
  } catch (const std::logic_error& error) {
    return report(LATCRYPT_BAD_ARGUMENT, error.what());
  } catch (const std::bad_alloc&) {
    return report(LATCRYPT_NO_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return report(LATCRYPT_FAILED, error.what());
  } catch (...) {
    return report(LATCRYPT_FAILED, "an unknown exception");
  }
}

Mode mode_of(const latcrypt_mode* mode) {
  if (mode == nullptr) {
    return {};
  }
  return {span_of(mode->context, mode->context_size),
          mode->prehash != nullptr ? formats::prehash_from_name(mode->prehash) : Prehash::none};
}

void check_prehash(const latcrypt_key& key, const Mode& mode) {
  if (key.only_prehash != Prehash::none && key.only_prehash != mode.prehash) {
    throw std::invalid_argument("the key is only for the pre-hash " +
                                std::string(formats::prehash_name(key.only_prehash)));
  }
}

}  // namespace latcrypt::c

const char* latcrypt_last_error() { return latcrypt::c::last_words.data(); }
