#include "chart/label_wishes.hpp"

#include <nlohmann/json.hpp>

#include "chart/object_figures.hpp"
#include "objects/item_json.hpp"
#include "objects/outline.hpp"
#include "people/river_names.hpp"
#include "world/survey.hpp"

namespace terrane {
namespace {

constexpr std::size_t kMostLabels = 48;  // of one square; no more could find room
constexpr double kSlide = 150;           // of a label along its line, out of its square

// Added to the priority of what the user has made or changed: a town of theirs comes before a
// generated city, though not before a capital.
constexpr float kOwnFavour = 25;

std::optional<WorldPoint> place_by_hand(const Item& object) {
  if (object.kind == Kind::kLabel) return middle_of(object.shapes[0]);
  if (!object.fields || !object.fields->contains("label_at")) return std::nullopt;
  return point_of(object.fields->at("label_at"), "label_at");
}

float priority_of(const Item& object, const Appearance& look, double reach) {
  const bool is_own = !object.is_generated && reach == kWishReach;  // the lesser ones are derived
  return look.priority + (is_own ? kOwnFavour : 0);
}

std::uint64_t tie_of(const std::string& name, WorldPoint at) {
  return Seed()[name][std::bit_cast<std::int64_t>(at.x)][std::bit_cast<std::int64_t>(at.y)].bits();
}

/// The stretch of a line around a square, and where in the square its label would best be.
struct Passage {
  Line line;
  Point near;
  bool holds_middle;
};

std::optional<Passage> passage_of(const Line& line, Square square, double reach) {
  const std::vector<Piece> within = clipped_line(line, square.box());
  if (within.empty()) return std::nullopt;
  const Walk whole(line);
  const Point middle = whole.at(whole.length() / 2);
  const Piece& longest = *std::ranges::max_element(
      within, {}, [](const Piece& piece) { return Walk(piece.line).length(); });
  const bool holds_middle = square.box().holds(middle);
  const double along =
      holds_middle ? whole.length() / 2 : longest.start + Walk(longest.line).length() / 2;
  Passage passage{{}, whole.at(along), holds_middle};
  for (Piece& piece : clipped_line(line, square.box().grown(reach))) {
    if (piece.start <= along) passage.line = std::move(piece.line);
  }
  return passage;
}

void add_route_boxes(const Line& line, Square square, std::vector<Box>& boxes) {
  constexpr double kStep = 4;
  for (const Piece& piece : clipped_line(line, square.box())) {
    const Walk walk(piece.line);
    for (const Point at : walk.part(0, walk.length(), 1 + static_cast<int>(walk.length() / kStep)))
      boxes.push_back(Box::around(at, 0.5, 0.5));
  }
}

/// How far the name of a river may lie beyond its square.
double river_reach(const Caption& caption) {
  return 0.7 * caption.line().width() + 3 * caption.size();
}

/// A river as this scale shows it, which is not quite the line that was drawn. A label waits for
/// others far beyond the page, so it is read one level up, in a quarter of the tiles.
std::vector<Lettered> along_river(const World& world, const ChartScale& scale,
                                  const std::function<bool(const Reach&, WorldPoint)>& is_of_it,
                                  Square square, const Caption& caption) {
  constexpr int kPitch = 2;
  const int margin = static_cast<int>(std::min(caption.line().width() / 2, 200.0));
  const Point corner = square.box().grown(margin).corner();
  const int side = (Square::kSide + 2 * margin) / kPitch;
  const View view(world.frame(), scale.in_world(corner), kPitch * scale.unit_m(), side, side);
  const float least_m3s = View(world.frame(), {}, scale.unit_m(), 1, 1).least_discharge_m3s();
  const auto on_chart = [&](Vec2 pixel) { return corner + Point{pixel.x, pixel.y} * kPitch; };
  const Mosaic tiles = tiles_for(world, view, view.pixels());
  std::vector<std::pair<Point, Point>> steps;
  double half_width = 2.5;
  const Survey survey(world, view, tiles, view.pixels());
  const Grid dryness = survey.grid(kShorePx);
  for (const Reach& reach : survey.rivers(least_m3s)) {
    const auto [from, to] = reach.line;
    // A channel runs on under lakes and out to sea, where the river has no name.
    if (dryness.sample(to) <= 0 || !is_of_it(reach, scale.in_world(on_chart(from)))) continue;
    steps.emplace_back(on_chart(from), on_chart(to));
    half_width =
        std::max<double>(half_width, reach.half_width_px(static_cast<float>(scale.unit_m())));
  }
  std::vector<Lettered> places;
  for (const Line& line : joined(steps)) {
    const std::optional<Passage> passage = passage_of(line, square, margin);
    if (!passage) continue;
    // A river wide enough carries its name.
    std::ranges::move(half_width > 1.5 * caption.size()
                          ? caption.down(passage->line, passage->near)
                          : caption.alongside(passage->line, passage->near, half_width),
                      std::back_inserter(places));
  }
  return places;
}

/// Water for the name of a sea or lake, and land for that of a region that keeps to it, if its core
/// lies there. It is read coarsely, on a lattice that is fixed to the chart.
HomeGround home_of(const World& world, const ChartScale& scale, const Item& region,
                   const Appearance& look, const Box& reach) {
  constexpr double kPitch = 4;
  const bool is_water = region.subclass == "sea" || region.subclass == "lake";
  const auto anywhere = [](Point /*at*/) { return true; };
  if (!is_water && look.clip != "land" && region.follow != Follow::kFeature) return anywhere;
  const Point corner =
      Point{std::floor(reach.left / kPitch), std::floor(reach.top / kPitch)} * kPitch;
  const View view(world.frame(), scale.in_world(corner), kPitch * scale.unit_m(),
                  2 + static_cast<int>(reach.width() / kPitch),
                  2 + static_cast<int>(reach.height() / kPitch));
  const Mosaic tiles = tiles_for(world, view, view.pixels());
  const auto dryness =
      std::make_shared<const Grid>(Survey(world, view, tiles, view.pixels()).grid(kShorePx));
  const auto is_home = [=](Point at) {
    const Point pixel = (at - corner) * (1 / kPitch);
    return (dryness->sample({static_cast<float>(pixel.x), static_cast<float>(pixel.y)}) <= 0) ==
           is_water;
  };
  return is_home(scale(region.core)) ? HomeGround(is_home) : anywhere;
}

}  // namespace

Wisher::Wisher(const World& world, ObjectSource source, Appearances& appearances,
               const ChartScale& scale, double reach)
    : world_(world),
      source_(std::move(source)),
      appearances_(appearances),
      scale_(scale),
      reach_(reach) {
  for (const Mark& mark : world.recipe().marks) {
    if (!mark.name.empty() && reach == kWishReach) named_marks_.push_back(&mark);
  }
}

std::vector<Line> Wisher::lines_of(const Item& object, const Geometry& shape) const {
  return lines_on_chart(shape, object.is_smooth, scale_);
}

Wisher::Found Wisher::in(Square square) {
  Found found;
  std::vector<std::tuple<float, std::uint64_t, ItemId, const Item*>> rivals;
  for (const Item* object : source_(scale_.in_world(square.box().grown(1)))) {
    const std::shared_ptr<const Appearance> look = appearances_.of(*object);
    for (const WorldPoint point : icon_points(*object)) {
      if (square.box().holds(scale_(point)) && (look->icon != "none" || object->image != 0))
        found.icons.push_back(Box::around(scale_(point), look->size / 2, look->size / 2));
    }
    for (const Geometry& shape : object->shapes) {
      if (object->kind == Kind::kRoute && shape.type == Geometry::Type::kPath &&
          look->colour.shows())
        add_route_boxes(lines_of(*object, shape)[0], square, found.routes);
    }
    if (object->name.empty() || object->kind == Kind::kPicture || !look->text_colour.shows())
      continue;
    if (const std::optional<WorldPoint> by_hand = place_by_hand(*object)) {
      if (square.box().holds(scale_(*by_hand))) wish_for(*object, square, found.wishes);
    } else if (object->kind == Kind::kRoute ||
               square.box().holds(scale_(object->kind == Kind::kPin ? object->shapes[0].lines[0][0]
                                                                    : object->core))) {
      rivals.emplace_back(priority_of(*object, *look, reach_), tie_of(object->name, object->core),
                          object->id, object);
    }
  }
  std::ranges::sort(rivals, std::greater<>());
  const std::size_t most = found.wishes.size() + kMostLabels;
  for (auto rival = rivals.begin(); rival != rivals.end() && found.wishes.size() < most; ++rival)
    wish_for(*std::get<const Item*>(*rival), square, found.wishes);
  for (const Mark* mark : named_marks_) wish_for(*mark, square, found.wishes);
  return found;
}

void Wisher::wish_for(const Item& object, Square square, std::vector<Wish>& wishes) {
  const std::shared_ptr<const Appearance> look = appearances_.of(object);
  const std::optional<WorldPoint> by_hand = place_by_hand(object);
  const Caption caption(object.name, *look);
  Wish wish{object.id,
            by_hand.has_value(),
            {by_hand.has_value(), priority_of(object, *look, reach_),
             tie_of(object.name, object.core), object.id}};
  if (by_hand) {
    const bool follows =
        object.kind == Kind::kLabel && object.shapes[0].type == Geometry::Type::kPath;
    const Lettered place = follows ? caption.following(lines_of(object, object.shapes[0])[0])
                                   : caption.block(scale_(*by_hand), heading(object.angle));
    wish.reach = Box::around(scale_(*by_hand), 0, 0);
    for (const Words& words : place) wish.reach = wish.reach.joined(Figure(words).bounds);
    wish.places = [place] { return std::vector<Lettered>{place}; };
  } else if (object.kind == Kind::kPin) {
    const Point at = scale_(object.shapes[0].lines[0][0]);
    wish.reach = Box::around(at, caption.width(), caption.height() + caption.size())
                     .grown(look->size / 2 + 8);
    wish.shuns_routes = true;
    wish.places = [=, &object] {
      return look->icon == "none" && object.image == 0 ? std::vector<Lettered>{caption.block(at)}
                                                       : caption.beside(at, look->size);
    };
  } else if (object.kind == Kind::kRegion) {
    wish.reach = scale_(object.bounds).grown(caption.line().width() / 2 + 2 * caption.size());
    const bool may_resize = !object.fields || !object.fields->contains("font_size");
    wish.places = [=, this, &object, reach = wish.reach.clipped(square.box().grown(reach_))] {
      return caption.across(lines_of(object, main_shape(object.shapes)), scale_(object.core),
                            may_resize, home_of(world_, scale_, object, *look, reach));
    };
  } else if (names_a_river(object)) {
    const Walk course(scale_(object.shapes[0].lines[0]));
    const double wander = world_.frame().cell_m() / scale_.unit_m();
    const auto gap = [course](Point at) { return length(course.at(course.nearest(at)) - at); };
    if (gap(square.box().centre()) > wander + 0.71 * Square::kSide) return;
    std::get<2>(wish.rank) = Seed(std::get<2>(wish.rank)).at(square.column, square.row).bits();
    wish.reach = square.box().grown(river_reach(caption));
    wish.is_on_a_line = true;
    wish.places = [=, this] {
      const float least_m3s =
          0.5F *
          discharge_near(world_, scale_.in_world(course.at(course.nearest(square.box().centre()))));
      const auto is_of_it = [&](const Reach& one, WorldPoint at) {
        return one.mark == 0 && one.discharge_m3s > least_m3s && gap(scale_(at)) < wander;
      };
      return along_river(world_, scale_, is_of_it, square, caption);
    };
  } else {
    const double reach = caption.line().width() / 2 + kSlide;
    std::optional<Passage> passage;
    for (const Geometry& shape : object.shapes) {
      if (!passage && shape.type == Geometry::Type::kPath)
        passage = passage_of(lines_of(object, shape)[0], square, reach);
    }
    if (!passage || Walk(passage->line).length() < 0.75 * caption.line().width()) return;
    std::get<1>(wish.rank) += passage->holds_middle ? 0.5 : 0;
    std::get<2>(wish.rank) = Seed(std::get<2>(wish.rank)).at(square.column, square.row).bits();
    wish.reach = square.box().grown(reach).clipped(
        Box::of(passage->line)
            .grown(0.2 * caption.line().width() + 2 * caption.size() + look->line_width));
    wish.is_on_a_line = true;
    wish.places = [=] {
      return caption.alongside(passage->line, passage->near, look->line_width / 2);
    };
  }
  wish.reach = wish.reach.clipped(square.box().grown(reach_));
  wishes.push_back(std::move(wish));
}

void Wisher::wish_for(const Mark& mark, Square square, std::vector<Wish>& wishes) const {
  // How far a river may wander from its line: by a few cells of the base, or less if it is short.
  const double wander_m = std::min(length_m(mark.points) / 4, 3 * world_.frame().cell_m());
  const Box near = square.box().grown(wander_m / scale_.unit_m());
  if (!scale_(bounds_of(mark.points, wander_m + 1)).meets(near)) return;
  const Appearance look = appearances_.style().appearance(
      mark.family() == Family::kWater ? "river" : "range", info_of(mark.tool).name);
  if (!look.text_colour.shows()) return;
  const Caption caption(mark.name, look);
  const std::uint64_t tie =
      Seed(tie_of(mark.name, mark.points[0])).at(square.column, square.row).bits();
  Wish wish{mark.id, false, {false, look.priority + kOwnFavour, tie, mark.id}};
  if (mark.points.size() == 1) {
    const Point at = scale_(mark.points[0]);
    const double size = std::clamp(mark.radius_m / scale_.unit_m(), 4.0, 30.0);
    if (!square.box().holds(at)) return;
    wish.reach =
        Box::around(at, caption.width(), caption.height() + caption.size()).grown(size + 8);
    wish.shuns_routes = true;
    wish.places = [=] { return caption.beside(at, size); };
  } else {
    const Line line = scale_(spline_through(mark.points, length_m(mark.points) / 200 + 1));
    const bool is_river = mark.tool == Tool::kRiver;
    const double reach = is_river ? river_reach(caption) : 280 + kSlide;
    const std::optional<Passage> passage = passage_of(line, square, reach);
    if (is_river ? clipped_line(line, near).empty() : !passage) return;
    std::get<1>(wish.rank) += passage && passage->holds_middle ? 0.5 : 0;
    wish.reach = square.box().grown(reach);
    wish.is_on_a_line = true;
    // It could not be read over drawn mountains.
    const bool has_summits =
        appearances_.style().mountains > 0 && !appearances_.style().is_natural();
    const double aside =
        has_summits ? std::min(18 + 0.6 * mark.radius_m / scale_.unit_m(), 90.0) : 0;
    wish.places = [=, this, &mark] {
      return is_river ? along_river(
                            world_, scale_,
                            [&](const Reach& one, WorldPoint) { return one.mark == mark.id; },
                            square, caption)
                      : caption.down(passage->line, passage->near, aside);
    };
  }
  wish.reach = wish.reach.clipped(square.box().grown(reach_));
  wishes.push_back(std::move(wish));
}

}  // namespace terrane
