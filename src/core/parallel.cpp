#include "core/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>

namespace terrane {

void parallel_for(int count, const std::function<void(int)>& task) {
  tbb::parallel_for(0, count, task);
}

void parallel_pair(const std::function<void()>& first, const std::function<void()>& second) {
  tbb::parallel_invoke(first, second);
}

std::shared_ptr<void> limit_threads(int threads) {
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                               threads);
}

}  // namespace terrane
