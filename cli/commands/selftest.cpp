// latcrypt selftest
#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/options.h"
#include "formats/encoding/json.h"
#include "lab/checks/seeded.h"
#include "lab/kat/kat.h"

namespace latcrypt::cli {
namespace {

constexpr Option count{"", "--count", "N", "seeded items for each comparison; default: 33"};
constexpr Option fastest_cpu{"", "--fastest-cpu", "", "leave out the slower CPU back ends"};

class Report {
 public:
  explicit Report(const Arguments& arguments)
      : json_(arguments.has(option::json)), quiet_(arguments.has(option::quiet)) {}

  // An empty `fault` is a pass.
  void add(const Algorithm& algorithm, const std::string& check, const std::string& back_end,
           const std::string& fault) {
    formats::JsonLine line;
    line.integer("index", index_++).string("algorithm", algorithm.name).string("check", check);
    line.string("device", back_end).string("status", fault.empty() ? "ok" : "invalid");
    if (!fault.empty()) {
      outcome_ = Outcome::invalid;
      line.string("reason", fault);
    } else if (quiet_) {
      return;
    }
    print(json_ ? line.line()
                : std::string(algorithm.name) + " " + check + " on " + back_end +
                      (fault.empty() ? ": OK\n" : ": FAILED (" + fault + ")\n"));
    flush_output();
  }

  [[nodiscard]] Outcome outcome() const { return outcome_; }

 private:
  bool json_;
  bool quiet_;
  std::uint64_t index_ = 0;
  Outcome outcome_ = Outcome::ok;
};

std::string check_digest(Engine& engine, const Algorithm& algorithm) {
  try {
    return lab::reproduces_published_digest(engine, algorithm)
               ? ""
               : "the digest is not the built-in one";
  } catch (const DeviceError&) {
    throw;
  } catch (const Error& wrong) {
    return wrong.what();
  }
}

Outcome run(const Arguments& arguments) {
  const std::size_t items = arguments.integer(count, 1, 1'000'000'000).value_or(33);
  const Algorithm* only = chosen_algorithm(arguments);
  const EngineOptions options = engine_options(arguments);
  Engine engine(options);
  std::vector<checks::BackEnd> back_ends =
      checks::open_back_ends(options, !arguments.has(fastest_cpu));
  Report report(arguments);
  for (const Algorithm* algorithm : algorithms()) {
    if (only != nullptr && algorithm != only) {
      continue;
    }
    const std::string fault = check_digest(engine, *algorithm);
    report.add(*algorithm, "known answer", std::string(engine.devices_used()), fault);
    const std::vector<std::string> faults = checks::compare(back_ends, *algorithm, items);
    for (std::size_t i = 0; i < faults.size(); ++i) {
      report.add(*algorithm, "seeded batch", back_ends[i].name, faults[i]);
    }
  }
  return report.outcome();
}

}  // namespace

Command selftest_command() {
  return {"selftest",
          "Check built-in answers, and that every back end gives the same bytes",
          "",
          {option::algorithm, count, fastest_cpu, option::device, option::threads, option::json,
           option::quiet},
          run};
}

}  // namespace latcrypt::cli
