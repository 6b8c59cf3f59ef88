#include "render/atlas.hpp"

#include "render/contours.hpp"
#include "render/mix.hpp"
#include "render/pack.hpp"

namespace terrane {

Raster atlas(const Look& look) {
  return {{0xf4, 0xf0, 0xe6}, [look](const Survey& survey, const PixelTarget& target) {
            const Planes planes(survey);
            Canvas canvas = mix(planes, look);
            draw_contours(canvas, survey, planes.waters, look);
            pack(canvas, target);
          }};
}

}  // namespace terrane
