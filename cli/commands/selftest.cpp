// latcrypt selftest
#include "lab/jobs/selftest.h"

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/options.h"
#include "formats/encoding/json.h"

namespace latcrypt::cli::selftest_command {
namespace {

constexpr Option count{"", "--count", "N", "seeded items for each comparison; default: 33"};
constexpr Option fastest_cpu{"", "--fastest-cpu", "", "leave out the slower CPU back ends"};

formats::TextAndJson lines_for(std::uint64_t index, const lab::SelftestResult& result) {
  const auto& [algorithm, check, back_end, fault] = result;
  formats::JsonLine line;
  line.integer("index", index).string("algorithm", algorithm).string("check", check);
  line.string("device", back_end).string("status", fault.empty() ? "ok" : "invalid");
  std::string text =
      std::string(algorithm).append(" ").append(check).append(" on ").append(back_end);
  text += fault.empty() ? ": OK\n" : ": FAILED (" + fault + ")\n";
  return {text, (fault.empty() ? line : line.string("reason", fault)).line()};
}

Outcome run(const Arguments& arguments) {
  const lab::SelftestSettings settings{
      .only = chosen_algorithm(arguments),
      .items = arguments.integer(count, 1, 1'000'000'000).value_or(33),
      .every_cpu_target = !arguments.has(fastest_cpu),
      .engine = engine_options(arguments)};
  Tally tally;
  lab::selftest(settings, [&](const lab::SelftestResult& result) {
    if (!result.fault.empty() || !arguments.has(option::quiet)) {
      print_chosen(arguments, lines_for(tally.total(), result));
      flush_output();
    }
    tally.add(result.fault.empty() ? Outcome::ok : Outcome::invalid);
  });
  return tally.outcome();
}

}  // namespace

Command describe() {
  return {"selftest",
          "Check built-in answers, and that every back end gives the same bytes",
          "",
          {option::algorithm, count, fastest_cpu, option::device, option::threads, option::json,
           option::quiet},
          run};
}

}  // namespace latcrypt::cli::selftest_command
