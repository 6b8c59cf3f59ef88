#include "core/process.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "core/simd.hpp"

namespace terrane {

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started
void prepare_process() {
  // Grids are freed and made again thousands of times a second. By default glibc hands each back
  // to the kernel, and the page faults then cost more than the arithmetic.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  const char* set = std::getenv("TERRANE_SIMD");
  if (set != nullptr && *set != 0) limit_instruction_set(set);
}

void prepare_for_serving() {
  // Each thread would get a heap of its own, and keep all that its largest request had needed.
  mallopt(M_ARENA_MAX, static_cast<int>(std::max(2U, std::thread::hardware_concurrency())));
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace terrane
