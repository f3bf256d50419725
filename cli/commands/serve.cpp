// latcrypt serve
#include <grp.h>

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/jobs.h"
#include "cli/support/process.h"
#include "formats/encoding/decimal.h"
#include "formats/encoding/text.h"
#include "workflows/service/activation.h"
#include "workflows/service/server.h"

namespace latcrypt::cli::serve_command {
namespace {

constexpr Option socket{"", "--socket", "PATH", "where to listen, unless systemd passes a socket"};
constexpr Option group{"", "--group", "GROUP", "whose members may connect too"};
constexpr Option log{"", "--log", "FILE", "add a line for each use of a key"};
constexpr Option max_clients{"", "--max-clients", "N", "default: 512"};

std::optional<gid_t> chosen_group(const Arguments& arguments) {
  const auto name = arguments.nonempty(group);
  const ::group* entry = name ? getgrnam(name->c_str()) : nullptr;
  if (name && entry == nullptr && !formats::parse_integer(*name)) {
    throw arguments.bad_value(group, "the name or number of a group");
  }
  return entry != nullptr ? entry->gr_gid : arguments.integer<gid_t>(group, 0, UINT32_MAX - 1);
}

Outcome run(const Arguments& arguments) {
  const std::optional<int> inherited = workflows::socket_from_systemd();
  const std::string path = inherited ? "the inherited socket" : arguments.required(socket);
  const workflows::File stop = stopping_signals();
  JobRun run(arguments);
  serve(run.runner, workflows::ServiceSettings{
                        .jobs = run.settings,
                        .socket = path,
                        .inherited = inherited,
                        .group = chosen_group(arguments),
                        .log = arguments.nonempty(log),
                        .most_clients = arguments.integer(max_clients, 1, 65536).value_or(512),
                        .stop = stop.descriptor(),
                        .on_ready = [&] {
                          if (!arguments.has(option::quiet)) {
                            note("serving on " + formats::printable(path));
                          }
                        }});
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {
      "serve",
      "Answer many clients on a Unix socket, with keys that they never see",
      "",
      {socket, option::keys, option::passphrase_file, group, option::allow_digests,
       option::allow_research, log, max_clients, option::quiet, option::device, option::threads},
      run};
}

}  // namespace latcrypt::cli::serve_command
