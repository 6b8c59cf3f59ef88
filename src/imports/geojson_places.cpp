#include <fmt/format.h>

#include "core/error.hpp"
#include "imports/arrivals.hpp"
#include "imports/places.hpp"
#include "objects/item_json.hpp"
#include "terrain/paths.hpp"

namespace terrane {
namespace {

using Type = Geometry::Type;

std::span<const Json> list_of(const Json& value, std::string_view what) {
  if (!value.is_array()) throw InputError("{} is {}, but must be a list", what, in_brief(value));
  return value.get_ref<const Json::array_t&>();
}

const Json& member_of(const Json& object, const char* key) {
  if (!object.contains(key)) throw InputError("{} is missing", key);
  return object[key];
}

WorldPoint position_of(const Json& value) {
  // A height and a measure may follow.
  return point_of(value.is_array() && value.size() > 2 ? Json{value[0], value[1]} : value,
                  "coordinates");
}

Geometry shape_of(const std::string& type, const Json& coordinates) {
  const auto line_of = [](const Json& positions) {
    Path line;
    for (const Json& position : list_of(positions, "coordinates"))
      line.push_back(position_of(position));
    return line;
  };
  if (type == "Point")
    return {Type::kPoints, {coordinates.empty() ? Path() : Path{position_of(coordinates)}}};
  if (type == "LineString") return {Type::kPath, {line_of(coordinates)}};
  if (type != "Polygon") throw InputError("there is no geometry of the type {}", in_brief(type));
  Geometry polygon{Type::kPolygon};
  for (const Json& ring : list_of(coordinates, "coordinates"))
    polygon.lines.push_back(line_of(ring));
  return polygon;
}

std::vector<Geometry> shapes_of(const Json& geometry) {
  std::vector<Geometry> shapes;
  std::vector<const Json*> waiting{&geometry};
  for (std::size_t i = 0; i < waiting.size(); ++i) {
    const Json& part = *waiting[i];
    if (part.is_null()) continue;
    const Json& given = member_of(part, "type");
    const std::string type = given.is_string() ? given.get<std::string>() : in_brief(given);
    if (type == "GeometryCollection") {
      for (const Json& inner : list_of(member_of(part, "geometries"), "geometries"))
        waiting.push_back(&inner);
    } else if (type.starts_with("Multi")) {
      for (const Json& one : list_of(member_of(part, "coordinates"), "coordinates"))
        shapes.push_back(shape_of(type.substr(5), one));
    } else {
      shapes.push_back(shape_of(type, member_of(part, "coordinates")));
    }
  }
  return shapes;
}

struct Feature {
  std::string place;
  std::vector<Geometry> shapes;
  Json properties;
};

std::vector<Feature> features_in(const Json& document) {
  const std::span<const Json> all = document["type"] == "FeatureCollection"
                                        ? list_of(member_of(document, "features"), "features")
                                        : std::span(&document, 1);
  std::vector<Feature> features;
  for (const Json& given : all) {
    Feature& feature =
        features.emplace_back(Feature{fmt::format("feature {}", features.size() + 1)});
    at_place(feature.place, [&] {
      feature.shapes =
          shapes_of(member_of(given, "type") == "Feature" ? member_of(given, "geometry") : given);
      feature.properties = given.value("properties", Json());
      if (feature.properties.empty()) feature.properties = Json::object();
      if (!feature.properties.is_object()) throw InputError("properties must be an object");
    });
  }
  return features;
}

/// RFC 7946 has degrees, but many tools write metres and do not say so.
std::string coordinates_of(const Json& document, const std::vector<Feature>& features) {
  const Json own = document.value("terrane_coordinates", Json());
  if (own == "degrees" || own == "web") return own;
  const Json::json_pointer system("/crs/properties/name");
  if (document.contains(system)) {
    const std::string name = text_of(document[system]);
    if (name.ends_with("3857\"")) return "metres";
    if (name.ends_with("CRS84\"") || name.ends_with("4326\"")) return "degrees";
    throw InputError("its crs is {}; save it as EPSG:3857 or 4326, or give --coordinates",
                     in_brief(document[system]));
  }
  for (const Feature& feature : features) {
    for (const Geometry& shape : feature.shapes) {
      const auto is_far = [](WorldPoint at) { return std::abs(at.x) > 361 || std::abs(at.y) > 91; };
      if (!shape.lines.empty() && std::ranges::any_of(shape.lines[0], is_far))
        throw InputError(
            "{} lies beyond any longitude or latitude, and the file has no crs; if it is in the "
            "world's metres, give --coordinates metres",
            feature.place);
    }
  }
  return "degrees";
}

}  // namespace

bool is_geojson(const Json& document) {
  return document.contains("type") &&
         (document.contains("features") || document.contains("geometry") ||
          document.contains("coordinates") || document.contains("geometries"));
}

Imported read_geojson(const Json& document, const ImportSource& source) {
  std::vector<Feature> features = features_in(document);
  Arrivals arrivals(source, source.options.coordinates ? *source.options.coordinates
                                                       : coordinates_of(document, features));
  for (Feature& feature : features) {
    at_place(feature.place, [&] {
      for (Geometry& shape : feature.shapes) {
        for (Path& line : shape.lines) {
          for (WorldPoint& at : line) at = arrivals.in_metres(at.x, at.y);
        }
      }
      arrivals.add(feature.place, std::move(feature.shapes), feature.properties);
    });
  }
  return arrivals.finish();
}

}  // namespace terrane
