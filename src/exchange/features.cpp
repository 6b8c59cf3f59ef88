#include "exchange/features.hpp"

#include "core/error.hpp"
#include "exchange/mask_file.hpp"
#include "exchange/object_geojson.hpp"
#include "exchange/people_layers.hpp"
#include "people/river_names.hpp"
#include "world/terrain_version.hpp"

namespace terrane {
namespace {

/// Whole, whatever the view, so that they can be edited and given back.
std::vector<Mask> masks_of(const Recipe& recipe) {
  if (recipe.mode != "guided")
    throw InputError("this world's mode is {}, but only a guided world has masks", recipe.mode);
  return recipe.masks.empty() ? random_map_of(recipe) : recipe.masks;
}

}  // namespace

void for_each_feature(const World& world, const Items& items, const View& view,
                      const Showing& showing, std::string_view layer, const FeatureSink& sink,
                      const Progress& progress) {
  if (layer == "rivers")
    return list_rivers(named_rivers(world, items, showing.audience, view, progress), sink);
  if (layer == "objects") return list_objects(items, view.window(), showing, sink);
  if (layer == "masks") return list_masks(masks_of(world.recipe()), sink);
  list_people(world, items, view, showing, layer, sink);
}

}  // namespace terrane
