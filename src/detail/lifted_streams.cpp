#include "detail/lifted_streams.hpp"

#include <ranges>

namespace terrane {
namespace {

/// Each after all that flow into it.
std::vector<const Reach*> downstream_order(const Patch& patch) {
  std::map<NodeKey, int> waiting;
  std::multimap<NodeKey, const Reach*> leaving;
  for (const Reach& reach : patch.reaches) {
    ++waiting[key_of(reach.line.to, patch.area)];
    leaving.emplace(key_of(reach.line.from, patch.area), &reach);
  }
  std::vector<const Reach*> order;
  for (const auto& [from, reach] : leaving) {
    if (!waiting.contains(from)) order.push_back(reach);
  }
  for (std::size_t i = 0; i < order.size(); ++i) {
    const NodeKey to = key_of(order[i]->line.to, patch.area);
    if (--waiting[to] > 0) continue;
    for (auto [at, end] = leaving.equal_range(to); at != end; ++at) order.push_back(at->second);
  }
  return order;
}

}  // namespace

LiftedStreams lifted_streams(const Patch& patch) {
  constexpr float kDeepPx = 0.12F;
  const auto key = [&](Vec2 at) { return key_of(at, patch.area); };
  const auto lift_m = [&](Vec2 at) {
    return std::max(0.F, patch.clay.ground_m.sample(at) - patch.before_m.sample(at));
  };
  const std::vector<const Reach*> order = downstream_order(patch);
  LiftedStreams streams;
  std::set<NodeKey> fed_from_beyond;
  std::map<NodeKey, float> caps_m;  // the lowest level of the streams that reach a node
  const auto settled_m = [&](Vec2 at, float old_m) {
    const auto cap = caps_m.find(key(at));
    const float level_m =
        fed_from_beyond.contains(key(at)) && cap == caps_m.end() ? old_m : old_m + lift_m(at);
    return cap == caps_m.end() ? level_m : std::max(old_m, std::min(level_m, cap->second));
  };
  for (const Reach* reach : order) {
    const auto [from, to] = reach->line;
    if (reach->mark != 0 ||
        !overlap(Segment{from, from}.bounds(0), patch.before_m.rect().grown(-3)))
      fed_from_beyond.insert(key(from));
    const float from_m = settled_m(from, reach->from_level_m);
    const bool is_local = !fed_from_beyond.contains(key(from));
    if (is_local && reach->to_level_m + lift_m(to) - from_m > kDeepPx * patch.clay.pixel_m) {
      streams.dried.insert(reach->id);
      continue;
    }
    if (!is_local) fed_from_beyond.insert(key(to));
    if (from_m > reach->from_level_m) streams.level_m[key(from)] = from_m;
    const auto [cap, is_new] = caps_m.emplace(key(to), from_m);
    cap->second = std::min(cap->second, from_m);
  }
  std::set<NodeKey> dry_nodes;
  for (const Reach* reach : std::views::reverse(order)) {
    if (dry_nodes.contains(key(reach->line.to))) streams.dried.insert(reach->id);
    if (streams.dried.contains(reach->id)) dry_nodes.insert(key(reach->line.from));
  }
  return streams;
}

}  // namespace terrane
