#include "engines/terrain_features.hpp"

#include <fmt/format.h>

#include "engines/sights.hpp"

namespace terrane::engines {
namespace {

/// Streams features.json. Points are objects, as Unity's and Unreal's own readers take no lists of
/// lists.
class FeatureWriter {
 public:
  FeatureWriter(const Terrain& terrain, const Ground& ground, const std::filesystem::path& path)
      : terrain_(terrain), ground_(ground), file_(path) {
    text_ = fmt::format(R"({{"axes":"{}","sea_level":0)", terrain.engine.axes);
  }

  template <class Feature>
  void add_list(std::string_view key, const std::vector<Feature>& features) {
    text_ += fmt::format(",\n\"{}\":[", key);
    for (const Feature& feature : features) {
      text_ += &feature == features.data() ? "\n{" : ",\n{";
      add(feature);
      text_ += '}';
      if (text_.size() > 1U << 16U) flush();
    }
    text_ += ']';
  }

  void commit() {
    text_ += "}\n";
    flush();
    file_.commit();
  }

 private:
  void flush() {
    file_.write(text_.data(), text_.size());
    text_.clear();
  }

  void add_point(WorldPoint at, double height_m, const std::string& more = "") {
    const auto [x, y, z] = terrain_.position(ground_.lattice().place_of(at), height_m);
    fmt::format_to(std::back_inserter(text_), R"({}{{"x":{:.8g},"y":{:.8g},"z":{:.8g}{}}})",
                   text_.back() == '}' ? "," : "", x, y, z, more);
  }

  void add(const River& river) {
    text_ +=
        fmt::format(R"("name":{},"ends":"{}","discharge_m3s":{:.5g},"points":[)",
                    text_of(river.name), name_of(river.ends), river.points.back().discharge_m3s);
    for (const RiverPoint& point : river.points)
      add_point(point.at, point.level_m,
                fmt::format(R"(,"width":{:.5g})", terrain_.length(point.width_m)));
    text_ += ']';
  }

  /// A long step is divided, so that a spline through the points keeps to the ground.
  void add(const Road& road) {
    text_ +=
        fmt::format(R"("name":{},"kind":{},"points":[)", text_of(road.name), text_of(road.kind));
    const Lattice& lattice = ground_.lattice();
    WorldPoint last = road.points[0];
    for (const WorldPoint next : road.points) {
      const Point from = lattice.place_of(last);
      const Point to = lattice.place_of(next);
      const int steps = 1 + static_cast<int>(length(to - from) / 2);
      for (int i = 1; i <= steps; ++i) {
        const WorldPoint at = lattice.in_world(between(from, to, 1.0 * i / steps));
        add_point(at, ground_.surface_m(at));
      }
      last = next;
    }
    text_ += ']';
  }

  void add(const LakeOutline& lake) {
    text_ += fmt::format(R"("level":{:.8g},"area_m2":{:.0f},"points":[)",
                         terrain_.height(lake.level_m), lake.area_m2);
    for (const WorldPoint at : lake.ring) add_point(at, lake.level_m);
    text_ += ']';
  }

  void add(const Site& site) {
    text_ += fmt::format(R"("name":{},"kind":{},"description":{},"population":{},"position":)",
                         text_of(site.name), text_of(site.kind), text_of(site.description),
                         site.population);
    add_point(site.at, ground_.surface_m(site.at));
  }

  const Terrain& terrain_;
  const Ground& ground_;
  OutputFile file_;
  std::string text_;
};

}  // namespace

void write_features(const ExportJob& job, const Terrain& terrain, const Ground& ground,
                    const Bundle& bundle, const Progress& progress) {
  const View view = ground.lattice().view(job.world.frame());
  FeatureWriter writer(terrain, ground, bundle.place("features.json"));
  writer.add_list("rivers", rivers_in(job, view, progress));
  writer.add_list("roads", roads_in(job, view));
  writer.add_list("lakes", lakes_of(ground));
  writer.add_list("places", sites_in(job, view));
  writer.commit();
}

}  // namespace terrane::engines
