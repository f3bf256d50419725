// latcrypt batch jobs
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "cli/commands.h"
#include "cli/support/options.h"
#include "cli/support/report.h"
#include "formats/jobs/job_reply.h"
#include "workflows/io/input.h"
#include "workflows/io/output.h"
#include "workflows/jobs/admission.h"
#include "workflows/jobs/batches.h"
#include "workflows/jobs/source.h"
#include "workflows/keys/generate.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::cli {
namespace {

// One for each of the GPU's slots. The engine spreads any one of them over all cores, so memory,
// at most about 60 MB a block, does not grow with --threads.
constexpr unsigned most_blocks = 8;

// Long replies make blocks shorter, so that their buffers are reused rather than mapped afresh.
constexpr std::size_t fewest_block_lines = 1024;
constexpr std::size_t block_reply_bytes = 4 << 20;

// With a larger pipe, the program at its other end runs ahead instead of taking turns with us.
// Whatever is not a pipe, or may not grow, works as it is.
void enlarge_pipe(int descriptor) {
  constexpr int size = 1 << 20;  // the default of /proc/sys/fs/pipe-max-size
  if (fcntl(descriptor, F_GETPIPE_SZ) < size) {
    fcntl(descriptor, F_SETPIPE_SZ, size);
  }
}

// Left alone, glibc comes to keep freed buffers of up to 32 MiB in each thread's heap, and a stream
// of the longest lines then takes 880 MiB.
void return_large_buffers() {
#ifdef __GLIBC__
  constexpr int large = 8 << 20;
  mallopt(M_MMAP_THRESHOLD, large);
  mallopt(M_TRIM_THRESHOLD, 2 * large);
#endif
}

File open_requests(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() > 1) {
    throw arguments.usage_error(
        formats::found_wanted(formats::counted(operands.size(), "file"), "at most one"));
  }
  File input = open_input(operands.empty() ? "-" : operands[0]);
  const auto output = examine(STDOUT_FILENO);
  if (output && output->type == FileType::regular && output->id == input.info().id) {
    throw Failure(input.name(), "the input is also the output", "send the replies to another file");
  }
  enlarge_pipe(input.descriptor());
  enlarge_pipe(STDOUT_FILENO);
  return input;
}

struct Service {
  explicit Service(const Arguments& arguments)
      : allow_research(arguments.has(option::allow_research)),
        blocks(std::min(chosen_threads(arguments), most_blocks)),
        folder(arguments),
        input(open_requests(arguments)),
        engine(engine_options(arguments)),
        report(arguments) {}

  bool allow_research;
  unsigned blocks;
  KeyFolder folder;
  File input;
  Engine engine;
  Report report;
  PreparedKeys keys;
  Gate gate{input, blocks};
  RequestSource source{input, gate};
  std::atomic<std::size_t> block_lines = fewest_block_lines;
  bool output_is_private = false;
};

formats::JobReply reply_to(const Job& job, std::uint64_t index) {
  return {.index = index,
          .id = job.request.id,
          .status = name_of(job.outcome),
          .reason = job.reason,
          .public_key = job.public_key,
          .secret_key = job.secret_key,
          .signature = job.signature,
          .ciphertext = job.ciphertext,
          .shared_secret = job.shared_secret,
          .message = job.message};
}

bool gives_secret(const Job& job) {
  return !job.secret_key.empty() || !job.shared_secret.empty() || job.message;
}

bool has_secret_reply(const Job& job) { return job.outcome != Outcome::ok || gives_secret(job); }

class JobBlock : public Chunk {
 public:
  explicit JobBlock(Service& service) : service_(service) {}

  bool fill() override {
    lines_.sizes.clear();
    const bool more = service_.source.next(lines_, service_.block_lines);
    service_.engine.expect(lines_.sizes.size() + service_.source.guess_rest());
    return more;
  }

  void work() override {
    or_stop([this] { answer(); });
    recycle(lines_.text);
  }

  // Not through `print`, whose buffer is not wiped.
  void drain() override {
    or_stop([this] {
      if (!service_.output_is_private && std::ranges::any_of(jobs_, gives_secret)) {
        make_private(STDOUT_FILENO, "standard output");
        service_.output_is_private = true;
      }
      if (const int code = write_fully(STDOUT_FILENO, replies_); code != 0) {
        throw system_failure("standard output", "write", code);
      }
    });
    // Signatures and ciphertexts are the long replies, and wiping those would hold up the next.
    if (std::ranges::none_of(jobs_, has_secret_reply) && replies_.size() <= 2 * block_reply_bytes) {
      replies_.clear();
    } else {
      recycle(replies_);
    }
    for (const Job& job : jobs_) {
      service_.report.tally(job.outcome);
    }
    service_.gate.block_written();
  }

 private:
  // The reader may be waiting for input that never comes, and the run cannot end until it returns.
  template <class Step>
  void or_stop(const Step& step) {
    try {
      step();
    } catch (...) {
      service_.gate.stop();
      throw;
    }
  }

  void answer() {
    jobs_.assign(lines_.sizes.size(), {});
    Admission admission(service_.folder, service_.allow_research);
    std::vector<Job*> admitted;
    std::span<char> rest(lines_.text);
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      if (attempt(jobs_[i], [&] { admission.admit(rest.first(lines_.sizes[i]), jobs_[i]); })) {
        admitted.push_back(&jobs_[i]);
      }
      rest = rest.subspan(lines_.sizes[i]);
    }
    const std::vector<SecretBytes> outputs = run_batches(admitted, service_.engine, service_.keys);
    format_replies();
  }

  void format_replies() {
    std::size_t size = 0;
    for (const Job& job : jobs_) {
      size += reply_to(job, 0).longest();
    }
    if (size != 0) {
      service_.block_lines = std::clamp(jobs_.size() * block_reply_bytes / size, fewest_block_lines,
                                        RequestLines::most_lines);
    }
    replies_.reserve(size);
    formats::JobReplyWriter writer;
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      writer.append(reply_to(jobs_[i], lines_.first_index + i), replies_);
    }
  }

  Service& service_;
  RequestLines lines_;
  std::vector<Job> jobs_;
  SecretText replies_;
};

Outcome run(const Arguments& arguments) {
  return_large_buffers();
  prefer_quick_gpu_start();
  Service service(arguments);
  // One more worker reads ahead while the others are busy.
  run_pipeline(service.blocks + 1, [&] { return std::make_unique<JobBlock>(service); });
  if (service.report.total() == 0) {
    throw Failure(service.input.name(), "found no requests, wanted at least one",
                  R"(a request is one line, such as {"op":"keygen","algorithm":"ml-dsa-65"})");
  }
  service.report.summarise("did", "job", service.engine);
  return service.report.worst();
}

}  // namespace

Command batch_jobs_command() {
  return {"batch jobs",
          "Answer a stream of JSON requests",
          "[FILE]",
          {option::keys, option::passphrase_file, option::allow_research, option::json,
           option::quiet, option::device, option::threads},
          run};
}

}  // namespace latcrypt::cli
