#include "flow/routing.hpp"

#include <bit>
#include <functional>
#include <queue>
#include <ranges>
#include <utility>

#include "core/parallel.hpp"

namespace terrane {
namespace {

/// Height above index in one word, so that words sort by height and ties break by index.
std::uint64_t queue_key(float height, int node) {
  const auto bits = std::bit_cast<std::uint32_t>(height);
  const std::uint32_t ordered = (bits >> 31U) != 0 ? ~bits : bits | 0x80000000U;
  return (std::uint64_t{ordered} << 32U) | static_cast<std::uint32_t>(node);
}

/// The neighbour to which the fall is steepest, or `otherwise` if none is lower.
template <class Allowed>
int steepest_way(const Mesh& mesh, const std::vector<float>& heights, int node, int otherwise,
                 const Allowed& allowed) {
  float steepest = 0;
  mesh.for_each_neighbour(node, [&](int neighbour) {
    const float fall =
        allowed(neighbour) ? (heights[node] - heights[neighbour]) * mesh.whim(node, neighbour) : 0;
    const float steepness =
        fall * std::abs(fall) / length_squared(mesh.position(node) - mesh.position(neighbour));
    otherwise = steepness > steepest ? neighbour : otherwise;
    steepest = std::max(steepest, steepness);
  });
  return otherwise;
}

}  // namespace

Flow route(const Mesh& mesh, const std::vector<float>& heights,
           const std::vector<std::uint8_t>& is_outlet) {
  enum State : std::uint8_t { kUnseen, kQueued, kDone };
  std::vector<State> states(mesh.size());
  Flow flow{std::vector<int>(mesh.size(), kNoNode), {}};
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> lowest;
  const auto reach = [&](int node, int from) {
    states[node] = kQueued;
    flow.receivers[node] = from;
    lowest.push(queue_key(heights[node], node));
  };
  for (int node = 0; node < mesh.size(); ++node) {
    if (is_outlet[node] != 0) {
      states[node] = kDone;
      continue;
    }
    mesh.for_each_neighbour(node, [&](int neighbour) {
      if (is_outlet[neighbour] != 0 && states[node] == kUnseen) reach(node, neighbour);
    });
  }
  while (!lowest.empty()) {
    const auto node = static_cast<int>(lowest.top() & 0xffffffffU);
    lowest.pop();
    mesh.for_each_neighbour(node, [&](int neighbour) {
      if (states[neighbour] == kUnseen) reach(neighbour, node);
    });
    flow.receivers[node] = steepest_way(mesh, heights, node, flow.receivers[node],
                                        [&](int other) { return states[other] == kDone; });
    states[node] = kDone;
    flow.uphill.push_back(node);
  }
  return flow;
}

Flow reroute(const Mesh& mesh, const std::vector<float>& heights, Flow flow) {
  parallel_for_each_pixel({0, 0, mesh.columns(), mesh.rows()}, [&](int x, int y) {
    int& receiver = flow.receivers[mesh.node_at(x, y)];
    if (receiver == kNoNode) return;
    receiver = steepest_way(mesh, heights, mesh.node_at(x, y), receiver, [](int) { return true; });
  });
  return ordered(std::move(flow));
}

Flow ordered(Flow flow) {
  flow.uphill.clear();
  std::vector<std::uint8_t> listed(flow.receivers.size());
  for (int node = 0; node < std::ssize(listed); ++node) {
    const auto start = std::ssize(flow.uphill);
    for (int at = node; flow.receivers[at] != kNoNode && listed[at] == 0; at = flow.receivers[at]) {
      listed[at] = 1;
      flow.uphill.push_back(at);
    }
    std::reverse(flow.uphill.begin() + start, flow.uphill.end());
  }
  return flow;
}

void close_basin(Flow& flow, int pit, int exit) {
  for (int node = pit, before = kNoNode; before != exit;) {
    const int next = std::exchange(flow.receivers[node], before);
    before = std::exchange(node, next);
  }
}

std::vector<float> accumulate(const Flow& flow, std::vector<float> amounts) {
  for (const int node : std::views::reverse(flow.uphill)) {
    amounts[flow.receivers[node]] += amounts[node];
  }
  return amounts;
}

std::vector<int> main_donors(const Flow& flow, const std::vector<float>& amounts) {
  std::vector<int> donors(amounts.size(), kNoNode);
  for (const int node : flow.uphill) {
    int& donor = donors[flow.receivers[node]];
    if (donor == kNoNode || amounts[node] > amounts[donor]) donor = node;
  }
  return donors;
}

}  // namespace terrane
