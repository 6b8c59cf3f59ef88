#include "world/releases.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace terrane {
namespace {

constexpr auto kTerrainReleases = std::to_array<Release>({{"The first generator."}});
constexpr auto kBrushReleases = std::to_array<Release>({{"The first tools.", kAllTools}});
static_assert(kTerrainReleases.size() == kTerrainVersion && kBrushReleases.size() == kBrushRevision,
              "a new version needs a row that tells users what it changes");

}  // namespace

bool Releases::outdate(const Mark& mark) const {
  return std::any_of(brushes.begin() + mark.revision, brushes.end(),
                     [&](const Release& later) { return holds(later.tools, mark.tool); });
}

const Releases& known_releases() {
  static const Releases releases{{kTerrainReleases.begin(), kTerrainReleases.end()},
                                 {kBrushReleases.begin(), kBrushReleases.end()}};
  return releases;
}

std::vector<std::string> pending_upgrades(const Recipe& recipe, const Releases& releases) {
  std::vector<std::string> lines;
  for (int version = recipe.terrain_version + 1; version <= releases.terrain_version(); ++version) {
    lines.push_back(
        fmt::format("Terrain version {}: {}", version, releases.terrain[version - 1].changes));
  }
  for (int revision = 1; revision <= releases.brush_revision(); ++revision) {
    const Release& release = releases.brushes[revision - 1];
    const auto count = std::ranges::count_if(recipe.marks, [&](const Mark& mark) {
      return mark.revision < revision && holds(release.tools, mark.tool);
    });
    if (count == 0) continue;
    lines.push_back(fmt::format("Brush revision {}, for {} of the marks: {}", revision, count,
                                release.changes));
  }
  return lines;
}

int known_version(std::string_view what, double found, int newest) {
  if (found > newest) {
    throw NewerFileError(
        fmt::format("{} {}, but this Terrane knows only up to {}", what, found, newest));
  }
  if (found < 1 || found != std::floor(found)) throw InputError("its {} is {}", what, found);
  return static_cast<int>(found);
}

}  // namespace terrane
