// Options that many commands share, and what they mean.
#pragma once

#include "cli/support/command.h"
#include "formats/reports/text_table.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option algorithm{"-a", "--algorithm", "ALG", "a name from 'latcrypt algorithms'"};
inline constexpr Option device{"", "--device", "auto|cpu|gpu", "default: $LATCRYPT_DEVICE or auto"};
inline constexpr Option threads{"-j", "--threads", "N", "default: one for each core"};
inline constexpr Option via{"", "--via", "SOCKET",
                            "let 'latcrypt serve' do the work, with its keys"};
inline constexpr Option json{"", "--json", "", "print JSON, one object a line"};
inline constexpr Option quiet{"-q", "--quiet", "", "print failures only"};
inline constexpr Option force{"-f", "--force", "", "replace existing output files"};
}  // namespace option

// Null without the option.
const Algorithm* chosen_algorithm(const Arguments& arguments,
                                  const Option& option = option::algorithm);
double chosen_seconds(const Arguments& arguments, const Option& option, double otherwise);
// In Unix seconds.
std::optional<std::int64_t> chosen_time(const Arguments& arguments, const Option& option);
Device chosen_device(const Arguments& arguments);
unsigned chosen_threads(const Arguments& arguments);
// Both of those, with the engine's warnings sent to standard error.
EngineOptions engine_options(const Arguments& arguments);
// The JSON with --json, and otherwise the text.
void print_chosen(const Arguments& arguments, const formats::TextAndJson& lines);
// For a command that its input and output hold below the GPU's full rate. Before any thread starts.
void prefer_quick_gpu_start();

}  // namespace latcrypt::cli
