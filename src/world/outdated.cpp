#include "world/outdated.hpp"

#include <map>

#include "detail/patcher.hpp"
#include "terrain/brushes.hpp"

namespace terrane {
namespace {

// In pixels of a change's own level. Each level reads 124 of its own beyond a tile, so all finer
// ones together read less than 124 of these. A brook and a shore add the rest.
constexpr double kSpreadPx = 124 + kBrookMarginPx + 40;
constexpr std::size_t kMostChanges = 200;  // beyond which it is quicker to start afresh

bool reads_the_ground(const Placed& placed) {
  const Mark& mark = *placed.mark;
  return is_brook(placed) || may_pond(placed) || margin_px(mark, mark.radius_m) > 0 ||
         is_anchored(mark);
}

}  // namespace

Outdated::Outdated(const Frame& frame, std::span<const Placed> before,
                   std::span<const Placed> after)
    : frame_(frame) {
  const auto note = [&](const Placed& placed) {
    if (placed.level >= 0) changes_.push_back({placed.bounds, placed.level});
  };
  const auto [old_first, new_first] = std::ranges::mismatch(
      before, after, [](const Placed& a, const Placed& b) { return *a.mark == *b.mark; });
  // With a mark more or fewer, later features may fall into other runs.
  const bool shifted = before.size() != after.size();
  std::map<std::int64_t, const Placed*> old;
  for (const Placed& placed : std::span(old_first, before.end())) old[placed.mark->id] = &placed;
  for (const Placed& placed : std::span(new_first, after.end())) {
    const auto twin = old.find(placed.mark->id);
    const bool is_same = twin != old.end() && *twin->second->mark == *placed.mark &&
                         (shifted || twin->second->order == placed.order);
    if (!is_same || (shifted && placed.mark->family() == Family::kFeature)) note(placed);
    if (is_same) old.erase(twin);
  }
  for (const auto& [id, placed] : old) note(*placed);

  // A mark that reads changed ground is changed too, over its whole length.
  std::vector<const Placed*> readers;
  for (const Placed& placed : after) {
    if (placed.level >= 0 && reads_the_ground(placed)) readers.push_back(&placed);
  }
  for (std::size_t i = 0; i < changes_.size() && changes_.size() <= kMostChanges; ++i) {
    const Change change = changes_[i];
    std::erase_if(readers, [&](const Placed* reader) {
      const bool is_changed = reaches(change, reader->bounds, reader->level);
      if (is_changed) note(*reader);
      return is_changed;
    });
  }
}

// A coarser level sees a change only in its own pixels, when a view shows it.
bool Outdated::reaches(const Change& change, const WorldRect& rect, int level) const {
  constexpr double kShownSpreadPx = 40;
  const double spread_m = level < change.level ? kShownSpreadPx * frame_.pixel_m(level)
                                               : kSpreadPx * frame_.pixel_m(change.level);
  return change.bounds.grown(spread_m).meets(rect);
}

bool Outdated::operator()(const TileKey& key, bool shown) const {
  const WorldRect rect = rect_of(frame_, key.level, key.area());
  return changes_.size() > kMostChanges || std::ranges::any_of(changes_, [&](const Change& change) {
           return (shown || key.level >= change.level) && reaches(change, rect, key.level);
         });
}

}  // namespace terrane
