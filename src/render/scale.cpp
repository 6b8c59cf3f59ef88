#include "render/scale.hpp"

#include <cmath>

namespace terrane {
namespace {

constexpr int kLeastSteps = 4;
constexpr int kMostRoundSteps = 6;
constexpr int kFinestStepExponent = -1;  // a tenth of a metre, degree or millimetre

/// From 0 at the first stop, rising by 1 to each next.
float place_of(std::span<const Stop> scale, float value) {
  const auto above =
      std::ranges::upper_bound(scale.begin() + 1, scale.end() - 1, value, {}, &Stop::value);
  const Stop& below = above[-1];
  return static_cast<float>(above - scale.begin() - 1) +
         saturate((value - below.value) / (above->value - below.value));
}

Colour colour_of_place(std::span<const Stop> scale, float place) {
  const int below = std::min(static_cast<int>(place), static_cast<int>(scale.size()) - 2);
  return blend(scale[below].colour, scale[below + 1].colour, place - static_cast<float>(below));
}

/// Multiples of 1, 2 or 5 times a power of ten that span the range.
std::vector<float> round_values(Range range) {
  for (int exponent = kFinestStepExponent;; ++exponent) {
    for (const int digit : {1, 2, 5}) {
      const double step = digit * std::pow(10.0, exponent);
      const double first = std::floor(range.least / step);
      const double steps = std::max(2.0, std::ceil(range.most / step) - first);
      if (steps > kMostRoundSteps) continue;
      std::vector<float> values(static_cast<int>(steps) + 1);
      for (int i = 0; i < std::ssize(values); ++i)
        values[i] = static_cast<float>((first + i) * step);
      return values;
    }
  }
}

}  // namespace

Colour colour_at(std::span<const Stop> scale, float value) {
  return colour_of_place(scale, place_of(scale, value));
}

void to_places(Grid& values, std::span<const Stop> scale) {
  const Range range = range_of(values);
  const float share = 1 / static_cast<float>(scale.size() - 1);
  const auto passed = std::ranges::count_if(
      scale.subspan(1), [&](const Stop& stop) { return stop.value <= range.least; });
  Grid places(values.width(), values.height(), static_cast<float>(passed) * share);
  // A sum of ramps, which the compiler turns into vectors as it could not a search.
  for (std::size_t i = passed; i + 1 < scale.size() && scale[i].value < range.most; ++i) {
    const float from = scale[i].value;
    const float gain = share / (scale[i + 1].value - from);
    for (int y = 0; y < values.height(); ++y) {
      const float* row = values.row(y);
      float* place = places.row(y);
      for (int x = 0, width = values.width(); x < width; ++x)
        place[x] += std::min(share, std::max(0.F, (row[x] - from) * gain));
    }
  }
  values = std::move(places);
}

Scale fitted(std::span<const Stop> scale, Range range) {
  const float low = place_of(scale, range.least);
  const float high = place_of(scale, range.most);
  if (high - low >= kLeastSteps) {
    return {scale.begin() + static_cast<int>(low),
            scale.begin() + static_cast<int>(std::ceil(high)) + 1};
  }
  const float first = std::clamp((low + high - kLeastSteps) / 2, 0.F,
                                 static_cast<float>(scale.size() - 1 - kLeastSteps));
  const std::vector<float> values = round_values(range);
  Scale stretched;
  for (const float value : values) {
    const float share = (value - values.front()) / (values.back() - values.front());
    stretched.push_back({value, colour_of_place(scale, first + share * kLeastSteps)});
  }
  return stretched;
}

}  // namespace terrane
