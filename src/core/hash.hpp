// All randomness is a hash of the seed, a purpose and a place, so no result depends on call order.
#pragma once

#include <cstdint>
#include <string_view>

namespace terrane {

/// The SplitMix64 finaliser (Steele, Lea and Flood 2014).
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// A position in a tree of random streams: `seed["plates"][3].unit()`.
class Seed {
 public:
  constexpr Seed() = default;
  constexpr explicit Seed(std::uint64_t bits) : bits_(bits) {}

  constexpr Seed operator[](std::int64_t index) const {
    return Seed(mix(bits_ + kGoldenRatio * (static_cast<std::uint64_t>(index) + 1)));
  }
  constexpr Seed operator[](std::string_view purpose) const {
    Seed branch = (*this)[static_cast<std::int64_t>(purpose.size())];
    for (const char letter : purpose) branch = branch[static_cast<unsigned char>(letter)];
    return branch;
  }
  [[nodiscard]] constexpr Seed at(int x, int y) const {
    return (*this)[static_cast<std::int64_t>(y) * (std::int64_t{1} << 32U) + x];
  }

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  /// One of four independent numbers in [0, 1), in steps of 1/65536.
  [[nodiscard]] constexpr float unit(unsigned which = 0) const {
    return static_cast<float>((bits_ >> (16 * which)) & 0xffffU) / 65536;
  }
  [[nodiscard]] constexpr float between(float low, float high, unsigned which = 0) const {
    return low + (high - low) * unit(which);
  }

 private:
  static constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15U;
  std::uint64_t bits_ = 0;
};

}  // namespace terrane
