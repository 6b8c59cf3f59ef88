// Holds a saved world to the fingerprints in the text file beside it, on every instruction set.
// With --print, it prints them instead. Each saved map of the world is one view to look at.
#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/process.hpp"
#include "core/simd.hpp"
#include "objects/item_json.hpp"
#include "people/populace.hpp"
#include "people/resources.hpp"
#include "people/river_names.hpp"
#include "world/strips.hpp"
#include "world/weather.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

/// FNV-1a, so that no change to the product's own hashes can change a fingerprint too.
class Fingerprint {
 public:
  void add(std::string_view text) {
    for (const char byte : text) bits_ = (bits_ ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
    ++count_;
  }
  void add(double number) {
    const auto bytes = std::bit_cast<std::array<char, 8>>(number + 0.0);  // -0 is 0
    add({bytes.data(), bytes.size()});
  }
  void add(WorldPoint point) {
    add(point.x);
    add(point.y);
  }
  void add(const Item& item, const std::vector<Geometry>& shapes) {
    add(item.name);
    add(item.subclass);
    for (const Geometry& shape : shapes) {
      for (const Path& line : shape.lines) {
        for (const WorldPoint point : line) add(point);
      }
    }
  }

  [[nodiscard]] std::string line(std::string_view view, std::string_view part) const {
    return fmt::format("{:016x} {:>7} {} {}\n", bits_, count_, view, part);
  }

 private:
  std::uint64_t bits_ = 0xcbf29ce484222325;
  int count_ = 0;
};

std::string raster_lines(const World& world, const View& view, const std::string& name) {
  std::string lines;
  const auto add = [&](std::string_view part, const auto& read) {
    const Grid values = read_view(world, view, [&](const Survey& survey) {
      const auto cells = read(survey);
      return tabulate(cells.width(), cells.height(),
                      [&](int x, int y) { return static_cast<float>(cells(x, y)); });
    });
    Fingerprint print;
    for_each_pixel(values.rect(), [&](int x, int y) { print.add(values(x, y)); });
    lines += print.line(name, part);
  };
  add("ground", [](const Survey& at) { return at.ground_m(); });
  add("water", [](const Survey& at) { return at.water(); });
  add("rain", [](const Survey& at) { return climate_of(at, at.ground_m()).factors[kRainMm]; });
  add("biomes", biomes_of);
  add("koppen", koppen_of);
  add("resources", resources_of);
  return lines;
}

std::string feature_lines(const World& world, const Items& items, const View& view,
                          const std::string& name) {
  Fingerprint rivers;
  for (const River& river : named_rivers(world, items, Audience::kGameMaster, view)) {
    rivers.add(river.name);
    for (const RiverPoint& point : river.points) {
      rivers.add(point.at);
      for (const float value : {point.level_m, point.discharge_m3s, point.width_m})
        rivers.add(value);
    }
  }
  const WorldRect& window = view.window();
  const Showing showing{Audience::kGameMaster, std::nullopt};
  Populace populace(world, items, showing, view.pixel_m());
  Fingerprint places;
  Fingerprint works;
  Fingerprint objects;
  if (view.pixel_m() < Populace::kVillagesM) {
    for (const Item* place : populace.places_in(window)) places.add(*place, place->shapes);
    for (const auto& tier : populace.works_in(window)) {
      for (const Item* work : tier) works.add(*work, populace.shapes_of(*work, window));
    }
  }
  std::vector<const Item*> shown = items.in(window, showing);
  items.sort_for_drawing(shown);
  for (const Item* object : shown) objects.add(*object, populace.shapes_of(*object, window));
  return rivers.line(name, "rivers") + places.line(name, "villages and districts") +
         works.line(name, "lanes, fields and plans") + objects.line(name, "objects");
}

std::string lines_of(const std::filesystem::path& path) {
  WorldFile file(path);
  file.check_all();
  Fingerprint stored;
  for (const ItemPointer& item : file.items().all()) stored.add(item->text);
  for (const JournalStep& step : file.history())
    stored.add(step.summary + (step.undone ? "?" : ""));
  std::string lines = stored.line("file", "items and steps");
  for (const char* key : {"reference", "reference-place", "declined-update"}) {
    const std::string bytes = file.note(key);
    Fingerprint note;
    note.add(bytes);
    if (!bytes.empty()) lines += note.line("note", key);
  }
  const World world(file.recipe());
  for (const ItemPointer& map : file.items().others()) {
    if (map->kind != Kind::kMap) continue;
    const View view(world.frame(), window_of(map->fields->at("window")), map->number("width", 0));
    lines +=
        raster_lines(world, view, map->name) + feature_lines(world, file.items(), view, map->name);
  }
  return lines;
}

int compare(const std::filesystem::path& path) {
  int differences = 0;
  for (const std::string& name : instruction_sets()) {
    limit_instruction_set(name);
    std::ifstream frozen(std::filesystem::path(path).replace_extension(".txt"));
    std::istringstream found(lines_of(path));
    while (frozen || found) {
      std::string was;
      std::string is;
      std::getline(frozen, was);
      std::getline(found, is);
      if (was == is) continue;
      fmt::print("{}: was {}\n{}: is  {}\n", name, was, name, is);
      ++differences;
    }
    fmt::print("Compared with {}\n", name);
  }
  return differences == 0 ? 0 : 1;
}

}  // namespace
}  // namespace terrane

int main(int argc, char** argv) try {
  terrane::prepare_process();
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.at(0) != "--print") return terrane::compare(words[0]);
  std::cout << terrane::lines_of(words.at(1));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
