#include "server/picture.hpp"

#include "core/numbers.hpp"
#include "exchange/output.hpp"
#include "server/passing_file.hpp"

namespace terrane {

View view_of(const Call& call, const Frame& frame, int most_side_px) {
  const std::optional<std::string> window = call.given("window");
  const View view(frame, window ? parse_window(*window, "window") : frame.bounds(),
                  parse_whole(call.required("width"), 1, most_side_px, "width"));
  view.check_size(most_side_px, "this route");
  return view;
}

Reply picture_reply(const Call& call, const World& world) {
  constexpr int kMostSidePx = 16000;  // the reply is held in memory
  const View view = view_of(call, world.frame(), kMostSidePx);
  const std::string format = call.given("format").value_or("png");
  if (format != "png" && format != "jpeg" && format != "webp")
    throw InputError("format is '{:.40}', but must be png, jpeg or webp", format);
  Look look;
  for (const std::string& assignment : call.all("look")) look.assign(assignment);

  const PassingFile file("picture." + format);
  if (const std::optional<std::string> layer = call.given("layer")) {
    const bool has_legend = call.flag("legend", true);
    save_layer_picture(world, view, *layer, {has_legend, has_legend, look}, file.path());
  } else {
    save_picture(world, view, "atlas", file.path(), look);
  }
  return {file.read(), "image/" + format};
}

}  // namespace terrane
