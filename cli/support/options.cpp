#include "cli/support/options.h"

#include <cstdlib>

#include "cli/support/console.h"
#include "formats/encoding/decimal.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/x509/time.h"
#include "latcrypt/cpu.h"

namespace latcrypt::cli {

using formats::found_wanted;
using formats::quote;

const Algorithm* chosen_algorithm(const Arguments& arguments, const Option& option) {
  const auto name = arguments.value(option);
  const Algorithm* algorithm = name ? find_algorithm(*name) : nullptr;
  if (name && algorithm == nullptr) {
    throw complaint("", "unknown algorithm " + quote(*name),
                    "'latcrypt algorithms' lists the names");
  }
  return algorithm;
}

Device chosen_device(const Arguments& arguments) {
  const char* variable = std::getenv("LATCRYPT_DEVICE");
  const std::string name = arguments.choice(option::device, {"auto", "cpu", "gpu"})
                               .value_or(variable != nullptr ? variable : "");
  if (name.empty() || name == "auto") {
    return Device::automatic;
  }
  if (name != "cpu" && name != "gpu") {
    throw complaint("LATCRYPT_DEVICE", found_wanted(quote(name), "auto, cpu or gpu"),
                    "correct or unset the variable");
  }
  return name == "cpu" ? Device::cpu : Device::gpu;
}

unsigned chosen_threads(const Arguments& arguments) {
  if (const auto threads = arguments.integer(option::threads, 1, 1024)) {
    return static_cast<unsigned>(*threads);
  }
  return available_cores();
}

double chosen_seconds(const Arguments& arguments, const Option& option, double otherwise) {
  const auto within_an_hour = [](std::string_view text) {
    const auto seconds = formats::parse_real(text);
    return seconds && *seconds > 0 && *seconds <= 3600 ? seconds : std::nullopt;
  };
  return arguments.parsed(option, within_an_hour, "a number above 0 and at most 3600")
      .value_or(otherwise);
}

std::optional<std::int64_t> chosen_time(const Arguments& arguments, const Option& option) {
  return arguments.parsed(option, formats::x509::parse_time,
                          "2027-01-31, 2027-01-31T12:00:00Z or Unix seconds");
}

EngineOptions engine_options(const Arguments& arguments) {
  return {
      .device = chosen_device(arguments), .threads = chosen_threads(arguments), .warn = warn_once};
}

void print_chosen(const Arguments& arguments, const formats::TextAndJson& lines) {
  print(arguments.has(option::json) ? lines.json : lines.text);
}

// Each of the driver's queues takes about 10 ms to make. Its default is eight.
void prefer_quick_gpu_start() { setenv("CUDA_DEVICE_MAX_CONNECTIONS", "4", 0); }

}  // namespace latcrypt::cli
