// Arithmetic that gives the same bits everywhere. The C library's exp, log and pow do not.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>

namespace terrane {

constexpr float square(float x) { return x * x; }
constexpr float saturate(float x) { return std::min(std::max(x, 0.F), 1.F); }
constexpr float blend(float from, float to, float share) { return from + (to - from) * share; }

/// 0 at `from`, 1 at `to`, and level at both. `to` may be the smaller.
constexpr float smoothstep(float from, float to, float x) {
  const float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// A bell: 1 at 0, and exactly 0 beyond ±1.
constexpr float bump(float x) { return square(std::max(0.F, 1 - x * x)); }

template <std::floating_point Real>
constexpr int floor_to_int(Real x) {
  const int truncated = static_cast<int>(x);
  return truncated - (x < static_cast<Real>(truncated) ? 1 : 0);
}

constexpr int floor_div(int value, int divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// For x > 0, to about 2e-6, from the series of atanh.
constexpr float portable_log2(float x) {
  const auto bits = std::bit_cast<std::uint32_t>(x);
  const auto mantissa = std::bit_cast<float>((bits & 0x7fffffU) | 0x3f800000U);
  const float t = (mantissa - 1) / (mantissa + 1);
  const float u = t * t;
  const float series = 1 + u * (1.F / 3 + u * (1.F / 5 + u * (1.F / 7 + u / 9)));
  return static_cast<float>(static_cast<int>(bits >> 23U) - 127) + 2.88539008F * t * series;
}

/// To about 3e-6 of the result, from the Taylor series about the nearest whole power.
constexpr float portable_exp2(float x) {
  x = std::clamp(x, -120.F, 120.F);
  const int whole = floor_to_int(x + 0.5F);
  const float t = (x - static_cast<float>(whole)) * 0.69314718F;
  const float series = 1 + t * (1 + t * (0.5F + t * (1.F / 6 + t * (1.F / 24 + t / 120))));
  return series * std::bit_cast<float>(static_cast<std::uint32_t>(whole + 127) << 23U);
}

constexpr float portable_pow(float base, float exponent) {
  return portable_exp2(exponent * portable_log2(base));
}

}  // namespace terrane
