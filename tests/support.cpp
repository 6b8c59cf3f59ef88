#include "support.hpp"

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "exchange/layers.hpp"
#include "render/atlas.hpp"
#include "world/landmarks.hpp"

namespace terrane {
namespace {

std::vector<std::uint8_t> bytes_of(const World& world, const View& view, const Raster& raster) {
  std::vector<std::uint8_t> bytes;
  stream_raster(world, view, raster,
                [&](auto rows) { bytes.insert(bytes.end(), rows.begin(), rows.end()); });
  return bytes;
}

}  // namespace

Recipe recipe_of(const std::string& seed, std::initializer_list<const char*> assignments) {
  Recipe recipe;
  recipe.seed = seed;
  for (const char* assignment : assignments) recipe.settings.assign(assignment);
  return recipe;
}

View view_around(const World& world, WorldPoint centre, double pixel_m, int side_px) {
  const double x = std::round(centre.x / pixel_m) * pixel_m;
  const double y = std::round(centre.y / pixel_m) * pixel_m;
  const double half = pixel_m * side_px / 2;
  return {world.frame(), {x - half, y - half, x + half, y + half}, side_px};
}

View whole_view(const World& world, int width_px) {
  return {world.frame(), world.frame().bounds(), width_px};
}

WorldPoint landmark(const World& world, std::string_view name) {
  const std::vector<Landmark> landmarks = find_landmarks(world);
  const auto found = std::ranges::find(landmarks, name, &Landmark::name);
  require(found != landmarks.end(), "the world lacks this landmark");
  return found->at;
}

Grid layer_of(const World& world, const View& view, std::string_view name) {
  const std::vector<RasterLayer> layers = raster_layers(world.biomes());
  const RasterLayer& layer = *std::ranges::find(layers, name, &RasterLayer::name);
  const std::vector<std::uint8_t> bytes = bytes_of(world, view, layer.raster);
  Grid grid(view.pixels().width, view.pixels().height);
  for_each_pixel(grid.rect(), [&](int x, int y) {
    const std::size_t index = static_cast<std::size_t>(y) * grid.width() + x;
    if (layer.classes.empty()) {
      std::memcpy(&grid(x, y), &bytes[index * sizeof(float)], sizeof(float));
    } else {
      grid(x, y) = bytes[index];
    }
  });
  return grid;
}

std::vector<std::uint8_t> picture_of(const World& world, const View& view) {
  return bytes_of(world, view, atlas());
}

Grid block_means(const Grid& grid, int size) {
  Grid means(grid.width() / size, grid.height() / size);
  for_each_pixel(means.rect(), [&](int x, int y) {
    means(x, y) = static_cast<float>(mean_over({x * size, y * size, size, size}, grid));
  });
  return means;
}

int count_differences(const Grid& a, const Grid& b) {
  require(a.width() == b.width() && a.height() == b.height(), "the grids differ in size");
  int count = 0;
  for_each_pixel(a.rect(), [&](int x, int y) {
    count += a(x, y) != b(x, y) && !(std::isnan(a(x, y)) && std::isnan(b(x, y))) ? 1 : 0;
  });
  return count;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "terrane-test-XXXXXX";
  require(mkdtemp(pattern.data()) != nullptr, "cannot make a scratch folder");
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::vector<std::string> Scratch::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(path_))
    found.push_back(entry.path().filename());
  std::ranges::sort(found);
  return found;
}

}  // namespace terrane
