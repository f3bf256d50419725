#include "workflows/via/relay.h"

#include "formats/error.h"
#include "workflows/jobs/replies.h"
#include "workflows/jobs/source.h"

namespace latcrypt::workflows {
namespace {

// Each must count as a request there too, or its reply would never come.
void ask_each(Exchange& exchange, const RequestLines& lines) {
  std::string_view rest = lines.text;
  for (const std::size_t size : lines.sizes) {
    if (size == 0) {
      exchange.ask(std::string(formats::limits::line + 1, 'x'));
    } else {
      exchange.ask(rest.starts_with('\xef') ? "x"
                                            : rest.substr(0, size));  // a second byte-order mark
    }
    rest.remove_prefix(size);
  }
}

}  // namespace

Tally relay_requests(ServiceClient& service, File& input, File& output, Progress& progress) {
  Tally tally;
  ReplySink sink(output);
  Exchange exchange(service, [&](std::string_view line, const formats::ReadReply& reply) {
    sink.write(line, reply.has_secret);
    tally.add(outcome_of(reply));
  });
  Gate gate(input, output, 1);
  RequestSource source(input, gate);
  RequestLines lines;
  for (bool more = true; more; gate.chunk_written()) {
    more = source.next(lines, RequestLines::most_lines);
    ask_each(exchange, lines);
    exchange.finish();
    progress.add_items(lines.sizes.size());
    lines.sizes.clear();
    recycle(lines.text);
  }
  return tally;
}

}  // namespace latcrypt::workflows
