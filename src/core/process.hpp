#pragma once

namespace terrane {

/// Tunes the allocator and applies TERRANE_SIMD. A program calls it first, before any thread
/// starts.
void prepare_process();

}  // namespace terrane
