// The routes for objects and chart tiles.
#include <fmt/format.h>

#include <sstream>

#include "chart/pixels.hpp"
#include "core/embedded.hpp"
#include "core/numbers.hpp"
#include "core/parallel.hpp"
#include "objects/item_json.hpp"
#include "objects/search.hpp"
#include "server/json.hpp"
#include "server/shelf.hpp"

namespace terrane {
namespace {

constexpr int kTileUnits = 512;

double number_within(const std::string& text, double least, double most, std::string_view place) {
  const double number = parse_number(text, place);
  if (number < least || number > most)
    throw InputError("{} is {}, but must be from {} to {}", place, number, least, most);
  return number;
}

ItemId id_of(const std::string& text) { return parse_whole(text, 0, kLargestId, "an id"); }

Charts::Wanted sheet_of(const Call& call, const Frame& frame) {
  const double side_m = std::max(frame.bounds().width(), frame.bounds().height());
  Charts::Wanted wanted{
      call.given("style").value_or("atlas"),
      number_within(call.required("pixel"), 0.999 * kFinestPixelM, side_m / 16, "pixel"),
      call.given("grid").value_or(""),
      audience_of(call),
      std::nullopt,
      call.flag("ground", true)};
  if (const std::optional<std::string> list = call.given("layers")) {
    wanted.layers.emplace();
    std::istringstream ids(*list);
    for (std::string id; std::getline(ids, id, ',');) wanted.layers->push_back(id_of(id));
  }
  return wanted;
}

Items items_of(const Call& call) {
  Items items;
  call.shelf.open(call.parts[0])->read([&](WorldFile& file, const auto& /*revisions*/) {
    items = file.items();
  });
  return items;
}

/// The first few of some objects, with whatever `add_to` adds to each.
Reply listing(const Call& call, const Items& items, const std::vector<const Item*>& objects,
              const std::function<void(const Item&, Json&)>& add_to) {
  const auto limit =
      static_cast<std::size_t>(parse_whole(call.given("limit").value_or("200"), 0, 5000, "limit"));
  Json list = Json::array();
  for (const Item* object : std::span(objects).first(std::min(limit, objects.size()))) {
    const Items::Family family = items.family_of(*object);
    Json& entry = list.emplace_back(edit_of(*object));
    entry.update({{"middle", {object->core.x, object->core.y}},
                  {"bounds", window_json(family.bounds)},
                  {"descendants", family.descendants}});
    add_to(*object, entry);
  }
  return json_reply({{"total", objects.size()}, {"objects", list}});
}

Reply objects(const Call& call) {
  const Items items = items_of(call);
  std::vector<ItemPointer> named;
  for (const std::string& id : call.all("id")) {
    if (const ItemPointer item = items.find(id_of(id))) named.push_back(item);
  }
  std::vector<const Item*> found =
      search(call.given("id") ? named : items.all(), call.given("search").value_or(""));
  std::erase_if(found, [](const Item* item) { return !is_object(item->kind); });
  for (const auto& [key, member] :
       {std::pair("parent", &Item::parent), std::pair("layer", &Item::layer)}) {
    if (const std::optional<std::string> text = call.given(key))
      std::erase_if(found, [id = id_of(*text), field = member](const Item* item) {
        return item->*field != id;
      });
  }
  return listing(call, items, found, [](const Item&, Json&) {});
}

Reply shown(const Call& call) {
  constexpr double kWidestUnits = 10'000;
  const std::shared_ptr<OpenWorld> open = call.shelf.open(call.parts[0]);
  const OpenWorld::Snapshot now = open->snapshot();
  const std::scoped_lock turn(open->tile_mutex());
  Chart& chart = open->charts().chart(now.world, now.items, sheet_of(call, now.world->frame()));
  const ChartScale& scale = chart.spec().scale;
  const Box world = chart.world_box();
  const Box box = scale(parse_window(call.required("window"), "window"))
                      .clipped(world.grown(std::max(world.width(), world.height())));
  if (std::max(box.width(), box.height()) > kWidestUnits)
    throw InputError("window is over {} units across", kWidestUnits);
  if (box.width() <= 0 || box.height() <= 0) return listing(call, now.items, {}, {});
  std::vector<const Item*> found = chart.objects_near(box);
  const std::set<const Item*> near(found.begin(), found.end());
  std::multimap<ItemId, const Label*> labels;
  for (const Label* label : chart.labels_in(box)) {
    const ItemPointer object = now.items.find(label->subject);
    if (object && !near.contains(object.get()) && !labels.contains(object->id))
      found.push_back(object.get());
    labels.emplace(label->subject, label);
  }
  std::ranges::reverse(found);
  return listing(call, now.items, found, [&](const Item& object, Json& entry) {
    const std::shared_ptr<const Appearance> look = chart.appearances().of(object);
    entry.update({{"icon_px", icon_points(object).empty() ? 0 : look->size},
                  {"label_px", look->font_size},
                  {"label_boxes", Json::array()}});
    for (auto [at, end] = labels.equal_range(object.id); at != end; ++at) {
      for (const Box& letter : at->second->boxes)
        entry["label_boxes"].push_back(window_json(scale.in_world(letter)));
    }
  });
}

Reply derived(const Call& call) {
  const std::vector<double> numbers = parse_numbers(call.required("at"), ',', "X,Y", "at");
  const WorldPoint at{numbers[0], numbers[1]};
  const std::shared_ptr<OpenWorld> open = call.shelf.open(call.parts[0]);
  const OpenWorld::Snapshot now = open->snapshot();
  const Charts::Wanted wanted = sheet_of(call, now.world->frame());
  if (!now.world->frame().bounds().holds(at))
    throw InputError("at is {},{}, which lies outside the world", at.x, at.y);
  const std::scoped_lock turn(open->tile_mutex());
  return json_reply(
      open->charts().chart(now.world, now.items, wanted).derived_at(at).value_or(nullptr));
}

Reply image(const Call& call) {
  const ItemPointer item = items_of(call).find(id_of(call.parts[1]));
  if (!item || !item->picture) throw Refusal(404, "there is no such image");
  // Opened by itself, an SVG must not run as a page of ours.
  return {.body = item->picture->bytes(),
          .type = std::string(item->picture->media_type()),
          .headers = {{"Content-Disposition", "attachment"}}};
}

Reply chart_tile(const Call& call) {
  const std::shared_ptr<OpenWorld> open = call.shelf.open(call.parts[0]);
  const OpenWorld::Snapshot now = open->snapshot();
  const Charts::Wanted wanted = sheet_of(call, now.world->frame());
  const std::vector<double> at = parse_numbers(call.required("at"), ',', "COLUMN,ROW", "at");
  const auto place = [](double number) {
    return 1.0 * kTileUnits *
           static_cast<double>(parse_whole(fmt::format("{}", number), -2e6, 2e6, "at"));
  };
  const Box box = Box{0, 0, kTileUnits, kTileUnits}.moved({place(at[0]), place(at[1])});
  const auto side = static_cast<int>(
      std::lround(kTileUnits * number_within(call.given("ratio").value_or("1"), 1, 3, "ratio")));
  Reply reply{
      .type = kBytesType, .status = 204, .headers = {{"X-Revision", std::to_string(now.file)}}};
  std::unique_lock turn(open->tile_mutex());
  const Proof proof(open->charts().chart(now.world, now.items, wanted), box);
  turn.unlock();
  if (!proof.meets(box)) return reply;
  reply.status = 200;
  reply.body.resize(std::size_t{4} * side * side);
  const int rows = (side + 1) / 2;
  parallel_for(2, [&](int half) {
    const double scale = 1.0 * side / kTileUnits;
    auto byte = reply.body.begin() + 4 * side * rows * half;
    for (const std::uint32_t pixel : proof.pixels(box.corner() + Point{0, half * rows / scale},
                                                  scale, side, half == 0 ? rows : side - rows)) {
      const std::uint32_t alpha = pixel >> 24U;
      for (const unsigned shift : {16U, 8U, 0U}) {
        const std::uint32_t channel = pixel >> shift & 255U;
        *byte++ =
            static_cast<char>(alpha % 255 == 0 ? channel : (channel * 255 + alpha / 2) / alpha);
      }
      *byte++ = static_cast<char>(alpha);
    }
  });
  return reply;
}

Reply icons(const Call& /*call*/) { return {std::string(asset("/icons/icons.json"))}; }

}  // namespace

std::vector<Route> chart_routes() {
  return {{"GET", "icons", icons},
          {"GET", "worlds/*/objects", objects},
          {"GET", "worlds/*/shown", shown},
          {"GET", "worlds/*/derived", derived},
          {"GET", "worlds/*/images/*", image},
          {"GET", "worlds/*/chart", chart_tile}};
}

}  // namespace terrane
