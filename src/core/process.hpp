#pragma once

namespace terrane {

/// Tunes the allocator and applies TERRANE_SIMD. A program calls it first, before any thread
/// starts.
void prepare_process();

/// For a process that runs long and has many threads, of which few work at once.
void prepare_for_serving();

}  // namespace terrane
