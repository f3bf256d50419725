// Connections to a service, and requests on them.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

#include "formats/jobs/job_reply.h"
#include "latcrypt/verdict.h"
#include "workflows/io/file.h"

namespace latcrypt::workflows {

// Any thread may use it. It connects when it is first used.
class ServiceClient {
 public:
  explicit ServiceClient(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  friend class Exchange;

  struct Channel {
    File socket;
    std::uint64_t asked = 0;
    std::uint64_t answered = 0;
  };

  Channel borrow();

  std::string path_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<Channel> idle_;
  std::size_t borrowed_ = 0;
  // The service hashes each connection's files on one thread, and has places for only so many.
  std::size_t most_channels_ = 4;
};

// Requests that are sent ahead on one connection. All of it throws Failure.
class Exchange {
 public:
  // Hears of each reply, in order, during `ask` and `finish`.
  using OnReply = std::function<void(std::string_view line, const formats::ReadReply&)>;

  Exchange(ServiceClient& client, OnReply on_reply)
      : client_(client), on_reply_(std::move(on_reply)), channel_(client.borrow()) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange();

  // Without its newline.
  void ask(std::string_view request);
  // Waits for every reply.
  void finish();

 private:
  void send();
  void receive();

  ServiceClient& client_;
  OnReply on_reply_;
  ServiceClient::Channel channel_;
  SecretText unsent_;
  SecretText received_;
  SecretBytes piece_ = SecretBytes(64 << 10);
};

Outcome outcome_of(const formats::ReadReply& reply);
// With the reply's reason.
Failure refusal_in(const formats::ReadReply& reply, const std::string& file = {});

}  // namespace latcrypt::workflows
