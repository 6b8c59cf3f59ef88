#include "flow/redrain.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <queue>

namespace terrane {
namespace {

constexpr float kHabit = 6;  // an old way is kept until another is the root of this times as steep

class Redrainer {
 public:
  Redrainer(const Mesh& mesh, const Flow& old, const std::vector<float>& heights,
            const Upheaval& upheaval, float toll_m)
      : mesh_(mesh),
        old_(old),
        heights_(heights),
        upheaval_(upheaval),
        toll_m_(toll_m),
        receivers_(mesh.size(), kNoNode),
        done_(upheaval.is_outlet),
        offers_(mesh.size(), std::numeric_limits<float>::max()) {}

  /// Takes the captives, and the ways down from their captors, as settled.
  void pin(const Flow& flow) {
    for (int node = 0; node < mesh_.size(); ++node) {
      for (int at = node; is_captive(node) && at != kNoNode && done_[at] == 0;
           at = flow.receivers[at]) {
        receivers_[at] = flow.receivers[at];
        done_[at] = 1;
      }
    }
  }

  Flow run() && {
    for (int node = 0; node < mesh_.size(); ++node) {
      if (is_captive(node)) captives_[upheaval_.captors[node]].push_back(node);
    }
    for (const int node : old_.uphill) {
      if (done_[node] != 0 || upheaval_.touched[node] != 0 || is_captive(node) ||
          done_[old_.receivers[node]] == 0)
        continue;
      receivers_[node] = old_.receivers[node];
      done_[node] = 1;
    }
    for (int node = 0; node < mesh_.size(); ++node) {
      if (done_[node] != 0) continue;
      const auto offer_if_done = [&](int from) {
        if (done_[from] != 0) offer(node, from, std::max(heights_[node], heights_[from]));
      };
      if (is_captive(node))
        offer_if_done(upheaval_.captors[node]);
      else
        mesh_.for_each_neighbour(node, offer_if_done);
    }
    flood();
    // A captor that its own captives wall in has nowhere to go.
    for (const auto& [captor, nodes] : captives_) {
      if (done_[captor] != 0) continue;
      receivers_[captor] = kNoNode;
      finish(captor);
      flood();
    }
    return ordered({std::move(receivers_), {}});
  }

 private:
  [[nodiscard]] bool is_captive(int node) const { return upheaval_.captors[node] != kNoNode; }

  void offer(int node, int from, float height_m) {
    const bool is_free = upheaval_.touched[node] != 0 || old_.receivers[node] == from;
    const float price_m = height_m + (is_free ? 0 : toll_m_);
    if (price_m >= offers_[node]) return;
    offers_[node] = price_m;
    receivers_[node] = from;
    lowest_.emplace(price_m, node);
  }

  void finish(int node) {
    done_[node] = 1;
    mesh_.for_each_neighbour(node, [&](int next) {
      if (done_[next] == 0 && !is_captive(next)) offer(next, node, heights_[next]);
    });
    const auto held = captives_.find(node);
    if (held == captives_.end()) return;
    for (const int captive : held->second) offer(captive, node, heights_[captive]);
  }

  void flood() {
    while (!lowest_.empty()) {
      const int node = lowest_.top().second;
      lowest_.pop();
      if (done_[node] != 0) continue;
      if (upheaval_.touched[node] != 0 && !is_captive(node)) take_steepest(node);
      finish(node);
    }
  }

  void take_steepest(int node) {
    float steepest = 0;
    mesh_.for_each_neighbour(node, [&](int next) {
      const bool is_habit = old_.receivers[node] == next;
      const float fall = (heights_[node] - heights_[next]) * mesh_.whim(node, next);
      if (done_[next] == 0 || fall < 0) return;
      const float steepness = (is_habit ? kHabit * (square(fall) + 1e-9F) : square(fall)) /
                              length_squared(mesh_.position(node) - mesh_.position(next));
      if (steepness > steepest) steepest = steepness, receivers_[node] = next;
    });
  }

  const Mesh& mesh_;
  const Flow& old_;
  const std::vector<float>& heights_;
  const Upheaval& upheaval_;
  float toll_m_;
  std::vector<int> receivers_;
  std::vector<std::uint8_t> done_;
  std::vector<float> offers_;
  std::map<int, std::vector<int>> captives_;
  std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>>
      lowest_;
};

}  // namespace

Flow redrain(const Mesh& mesh, const Flow& old, const std::vector<float>& heights,
             const Upheaval& upheaval, float toll_m) {
  Flow flow = Redrainer(mesh, old, heights, upheaval, toll_m).run();
  if (std::ranges::count(upheaval.captors, kNoNode) == mesh.size()) return flow;
  // A captor on high ground frees its captives late, when their water has already gone another way.
  Redrainer again(mesh, old, heights, upheaval, toll_m);
  again.pin(flow);
  return std::move(again).run();
}

}  // namespace terrane
