#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

namespace terrane {

/// An array that starts on a cache line, so that no aligned vector straddles two. Unlike
/// std::vector it leaves its cells unset: most grids are overwritten at once.
template <class Cell>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size)
      : size_(size),
        storage_(std::make_unique_for_overwrite<std::byte[]>(size * sizeof(Cell) + kLineBytes)) {
    void* start = storage_.get();
    std::size_t space = size * sizeof(Cell) + kLineBytes;
    cells_ = static_cast<Cell*>(std::align(kLineBytes, size * sizeof(Cell), start, space));
  }
  Buffer(const Buffer& other) : Buffer(other.size_) { std::copy_n(other.cells_, size_, cells_); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() = default;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Cell* data() const { return cells_; }

 private:
  static constexpr std::size_t kLineBytes = 64;

  void swap(Buffer& other) noexcept {
    std::swap(size_, other.size_);
    std::swap(storage_, other.storage_);
    std::swap(cells_, other.cells_);
  }

  std::size_t size_ = 0;
  std::unique_ptr<std::byte[]> storage_;
  Cell* cells_ = nullptr;
};

}  // namespace terrane
