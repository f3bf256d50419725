// Loads a service for scripts/benchmark, and prints its rate and latencies as the clients see them.
#include <algorithm>
#include <chrono>
#include <deque>
#include <future>
#include <iostream>

#include "formats/encoding/json.h"
#include "workflows/io/failure.h"
#include "workflows/io/unix_socket.h"

namespace latcrypt::lab {
namespace {

using Clock = std::chrono::steady_clock;
using Microseconds = std::vector<float>;

struct Load {
  std::string socket;
  std::size_t ahead;  // few enough requests that a socket takes them without a wait
  Clock::time_point end;
  std::string request;
};

// Digits are base64 too.
std::string numbered(std::string request, std::uint64_t number) {
  const std::size_t at = request.find('@');
  return (at == request.npos ? request
                             : request.replace(at, 1, std::to_string(1000000000000000 + number))) +
         '\n';
}

Microseconds run_client(const Load& load, std::uint64_t number) {
  workflows::File socket = workflows::unix_socket(load.socket);
  if (const int error = workflows::connect_socket(socket); error != 0) {
    throw workflows::system_failure(load.socket, "connect", error);
  }
  Microseconds taken;
  std::deque<Clock::time_point> sent;
  formats::Bytes piece(256 << 10);
  std::string head;  // of the reply that is being read
  while (true) {
    std::string requests;
    for (const auto now = Clock::now(); sent.size() < load.ahead && now < load.end;
         sent.push_back(now)) {
      requests += numbered(load.request, number++);
    }
    if (sent.empty()) {
      return taken;
    }
    socket.write(requests);
    std::string_view rest = formats::text_of(ByteView(piece).first(socket.read_some(piece)));
    const auto now = Clock::now();
    do {
      const std::size_t end = std::min(rest.find('\n'), rest.size());
      head.append(rest, 0, std::min(end, 100 - head.size()));
      if (end != rest.size() || rest.empty()) {
        if (rest.empty() || head.find(R"(,"status":"ok")") == head.npos) {
          throw Error("a request was not done: " + head);
        }
        taken.push_back(std::chrono::duration<float, std::micro>(now - sent.front()).count());
        sent.pop_front();
        head.clear();
      }
      rest.remove_prefix(std::min(end + 1, rest.size()));
    } while (!rest.empty());
  }
}

std::string measure(std::span<char*> words) {
  const std::size_t count = std::stoul(words[1]);
  const auto start = Clock::now();
  const std::chrono::duration<double> seconds(std::stod(words[3]));
  const Load load{words[0], std::stoul(words[2]),
                  start + std::chrono::ceil<Clock::duration>(seconds), words[4]};
  std::vector<std::future<Microseconds>> clients(count);
  for (std::size_t i = 0; i < count; ++i) {
    clients[i] = std::async(std::launch::async, run_client, std::cref(load), i << 32);
  }
  Microseconds all;
  for (auto& client : clients) {
    std::ranges::copy(client.get(), std::back_inserter(all));
  }
  const std::chrono::duration<double> whole = Clock::now() - start;
  std::ranges::sort(all);
  return formats::JsonLine()
      .integer("clients", count)
      .number("ops_per_s", static_cast<double>(all.size()) / whole.count())
      .number("median_us", all.at(all.size() / 2))
      .number("p99_us", all.at(all.size() * 99 / 100))
      .line();
}

}  // namespace
}  // namespace latcrypt::lab

int main(int argc, char** argv) try {
  if (argc != 6) {
    std::cerr
        << "usage: service-load SOCKET CLIENTS AHEAD SECONDS REQUEST\n"
           "Each client keeps AHEAD requests in progress, with a fresh message in place of @.\n";
    return 2;
  }
  std::cout << latcrypt::lab::measure({argv + 1, 5});
} catch (const std::exception& error) {
  std::cerr << "service-load: " << error.what() << '\n';
  return 2;
}
