// A stream of requests, answered by a service.
#pragma once

#include "workflows/pipeline/progress.h"
#include "workflows/via/service_client.h"

namespace latcrypt::workflows {

Tally relay_requests(ServiceClient& service, File& input, File& output, Progress& progress);

}  // namespace latcrypt::workflows
