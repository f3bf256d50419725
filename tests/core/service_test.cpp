// The service, over a GPU that fails.
#include <gtest/gtest.h>
#include <sys/eventfd.h>

#include <future>

#include "core/batch/access.h"
#include "tests/sim/fake_gpu.h"
#include "workflows/service/server.h"
#include "workflows/via/service_client.h"

namespace latcrypt::test {
namespace {

// The outcomes of many requests to make a key, of which the GPU sees only the first few through.
Tally serve_over_a_failing_gpu(Device device, std::string& thrown) {
  sim::FakeGpu gpu;
  Engine engine;
  detail::Access::owned_dispatcher(engine) =
      std::make_unique<detail::Dispatcher>(EngineOptions{device, 2}, gpu.tuning());
  gpu.fail_at(gpu.calls() + 30, true);

  const workflows::File stop(eventfd(0, 0), "stop");
  const std::string path = testing::TempDir() + "service" + std::to_string(getpid());
  std::promise<void> ready;
  std::jthread service([&] {
    try {
      Runner runner({.threads = 2, .engine = &engine});
      serve(runner,
            workflows::ServiceSettings{
                .socket = path, .stop = stop.descriptor(), .on_ready = [&] { ready.set_value(); }});
    } catch (const DeviceError& error) {
      thrown = error.what();
    }
  });
  ready.get_future().wait();
  Tally tally;
  workflows::ServiceClient client(path);
  workflows::Exchange exchange(client,
                               [&](std::string_view /*line*/, const formats::ReadReply& reply) {
                                 tally.add(workflows::outcome_of(reply));
                                 EXPECT_EQ(reply.has_secret, reply.status == "ok");
                               });
  for (int i = 0; i < 1200; ++i) {
    exchange.ask(R"({"op":"keygen","algorithm":"ml-kem-512"})");
  }
  exchange.finish();
  eventfd_write(stop.descriptor(), 1);
  EXPECT_GT(gpu.calls(), 30U);
  return tally;
}

TEST(Service, AGpuThatFailsUnderAutoCostsNoRequest) {
  std::string thrown;
  EXPECT_EQ(serve_over_a_failing_gpu(Device::automatic, thrown).ok, 1200U);
  EXPECT_EQ(thrown, "");
}

TEST(Service, AGpuThatWasInsistedOnFailsItsRequestsAndEndsTheService) {
  std::string thrown;
  EXPECT_GT(serve_over_a_failing_gpu(Device::gpu, thrown).errors, 0U);
  EXPECT_NE(thrown, "");
}

}  // namespace
}  // namespace latcrypt::test
