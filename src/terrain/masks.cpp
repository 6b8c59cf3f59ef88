#include "terrain/masks.hpp"

#include <bit>

#include "core/error.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

constexpr int kSamples = 8;  // along a cell's side, so a row of a cell's samples is one byte
constexpr int kWordBits = 64;

/// One bit for each sample.
using Bitmap = GridOf<std::uint64_t>;

/// The first sample at or after a position, from 0 to `count`.
int first_sample(double position, int count) {
  return static_cast<int>(std::ceil(std::clamp(position - 0.5, 0.0, static_cast<double>(count))));
}

/// Each bit becomes the parity of those up to it.
std::uint64_t running_parity(std::uint64_t bits) {
  for (unsigned shift = 1; shift < kWordBits; shift *= 2) bits ^= bits << shift;
  return bits;
}

class Painter {
 public:
  explicit Painter(const Frame& frame)
      : frame_(frame),
        per_m_(kSamples / frame.cell_m()),
        land_(frame.columns() * kSamples / kWordBits + 1, frame.rows() * kSamples),
        crossings_(land_) {}

  /// By the even-odd rule, which heeds no winding.
  void paint(const Mask& mask) {
    top_ = land_.height();
    bottom_ = 0;
    for (const Ring& ring : mask.rings) {
      WorldPoint from = in_samples(ring.back());
      for (const WorldPoint point : ring) {
        const WorldPoint to = in_samples(point);
        from.y < to.y ? mark_crossings(from, to) : mark_crossings(to, from);
        from = to;
      }
    }
    for (int y = top_; y < bottom_; ++y) {
      std::uint64_t inside = 0;
      for (int word = 0; word < land_.width(); ++word) {
        const std::uint64_t carried = 0 - (inside >> (kWordBits - 1U));
        inside = running_parity(std::exchange(crossings_(word, y), 0)) ^ carried;
        land_(word, y) = mask.subtracts ? land_(word, y) & ~inside : land_(word, y) | inside;
      }
    }
  }

  [[nodiscard]] Grid cover() const {
    const WorldRect& bounds = frame_.bounds();
    const WorldPoint first = in_samples({bounds.west, bounds.north});
    const WorldPoint last = in_samples({bounds.east, bounds.south});
    const auto within = [](int sample, double from, double to) {
      return std::clamp(sample, static_cast<int>(from) + 1, static_cast<int>(to) - 2);
    };
    return tabulate(frame_.columns(), frame_.rows(), [&](int column, int row) {
      const int left = within(column * kSamples, first.x, last.x);
      const int right = within(column * kSamples + kSamples - 1, first.x, last.x);
      int count = 0;
      for (int i = 0; i < kSamples; ++i) {
        const std::uint64_t word =
            land_(left / kWordBits, within(row * kSamples + i, first.y, last.y));
        const std::uint64_t bits = word >> static_cast<unsigned>(left % kWordBits);
        count += std::popcount(bits & ((2U << static_cast<unsigned>(right - left)) - 1));
      }
      return static_cast<float>(count) / static_cast<float>(kSamples * (right - left + 1));
    });
  }

 private:
  [[nodiscard]] WorldPoint in_samples(WorldPoint point) const {
    return {frame_.lattice_x(point.x) * per_m_, frame_.lattice_y(point.y) * per_m_};
  }

  void mark_crossings(WorldPoint upper, WorldPoint lower) {
    const int top = first_sample(upper.y, land_.height());
    const int bottom = first_sample(lower.y, land_.height());
    if (top == bottom) return;
    top_ = std::min(top_, top);
    bottom_ = std::max(bottom_, bottom);
    const double slant = (lower.x - upper.x) / (lower.y - upper.y);
    for (int y = top; y < bottom; ++y) {
      const int x =
          first_sample(upper.x + (y + 0.5 - upper.y) * slant, land_.width() * kWordBits - 1);
      crossings_(x / kWordBits, y) ^= std::uint64_t{1} << static_cast<unsigned>(x % kWordBits);
    }
  }

  Frame frame_;
  double per_m_;
  Bitmap land_;
  Bitmap crossings_;  // where the mask in hand begins or ends along each row
  int top_ = 0;       // the rows that it touches
  int bottom_ = 0;
};

}  // namespace

void check_masks(const std::vector<Mask>& masks) {
  std::size_t points = 0;
  for (const Mask& mask : masks) {
    if (mask.rings.empty()) throw InputError("a mask has no outline");
    for (const Ring& ring : mask.rings) {
      if (ring.size() < 3) throw InputError("a mask has a ring of fewer than 3 points");
      points += ring.size();
      for (const auto [x, y] : ring) {
        if (std::abs(x) <= kFarthestMaskM && std::abs(y) <= kFarthestMaskM) continue;
        throw InputError("a mask has the point {},{}, but must stay within {} m of the centre", x,
                         y, kFarthestMaskM);
      }
    }
  }
  if (masks.size() > kMostMasks || points > kMostMaskPoints) {
    throw InputError("the masks have {} polygons and {} points, but the limits are {} and {}",
                     masks.size(), points, kMostMasks, kMostMaskPoints);
  }
}

double signed_area_m2(const Ring& ring) {
  double twice = 0;
  WorldPoint from = ring.back();
  for (const WorldPoint to : ring) {
    twice += (from.x - to.x) * (from.y + to.y);
    from = to;
  }
  return twice / 2;
}

Grid land_cover(const std::vector<Mask>& masks, const Frame& frame) {
  Painter painter(frame);
  for (const Mask& mask : masks) painter.paint(mask);
  return painter.cover();
}

}  // namespace terrane
