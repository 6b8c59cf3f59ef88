#include "chart/label_wishes.hpp"

#include <nlohmann/json.hpp>

#include "chart/label_ground.hpp"
#include "chart/object_figures.hpp"
#include "objects/item_json.hpp"
#include "objects/outline.hpp"
#include "people/river_names.hpp"

namespace terrane {
namespace {

constexpr std::size_t kMostLabels = 48;  // of one square; no more could find room
constexpr double kSlide = 150;           // of a label along its line, out of its square

// Added to the priority of what the user has made or changed: a town of theirs comes before a
// generated city, though not before a capital.
constexpr float kOwnFavour = 25;
constexpr double kMiddleFavour = 0.5;  // so that a line is named at its middle first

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

/// A line has a wish in each square, and no two of them may tie.
std::uint64_t tie_in(Square square, std::uint64_t tie) {
  return Seed(tie).at(square.column, square.row).bits();
}

/// An object's name, as one square would have it. Each step gives a wish its reach and its places,
/// or leaves it without places if the square has none to offer.
struct Naming {
  const World& world;
  ChartScale scale;
  Square square;
  const Item& object;
  std::shared_ptr<const Appearance> look;
  Caption caption;

  [[nodiscard]] std::vector<Line> lines_of(const Geometry& shape) const {
    return lines_on_chart(shape, object.is_smooth, scale);
  }

  void by_hand(Point at, Wish& wish) const {
    const bool follows =
        object.kind == Kind::kLabel && object.shapes[0].type == Geometry::Type::kPath;
    const Lettered place = follows ? caption.following(lines_of(object.shapes[0])[0])
                                   : caption.block(at, heading(object.angle));
    wish.reach = Box::around(at, 0, 0);
    for (const Words& words : place) wish.reach = wish.reach.joined(Figure(words).bounds);
    wish.places = [place] { return std::vector<Lettered>{place}; };
  }

  void beside_pin(Wish& wish) const {
    const Point at = scale(object.shapes[0].lines[0][0]);
    wish.reach = Box::around(at, caption.width(), caption.height() + caption.size())
                     .grown(look->size / 2 + 8);
    wish.shuns_routes = true;
    wish.places = [at, *this] {
      return has_icon(object, *look) ? caption.beside(at, look->size)
                                     : std::vector<Lettered>{caption.block(at)};
    };
  }

  void across_region(const Box& limit, Wish& wish) const {
    wish.reach = scale(object.bounds).grown(caption.line().width() / 2 + 2 * caption.size());
    const bool may_resize = !object.fields || !object.fields->contains("font_size");
    wish.places = [may_resize, reach = wish.reach.clipped(limit), *this] {
      return caption.across(lines_of(main_shape(object.shapes)), scale(object.core), may_resize,
                            home_of(world, scale, object, *look, reach));
    };
  }

  void beside_river(Wish& wish) const {
    const Walk course(scale(object.shapes[0].lines[0]));
    const double wander = world.frame().cell_m() / scale.unit_m();
    const auto gap = [course](Point at) { return length(course.at(course.nearest(at)) - at); };
    if (gap(square.box().centre()) > wander + 0.71 * Square::kSide) return;
    wish.rank.tie = tie_in(square, wish.rank.tie);
    wish.reach = square.box().grown(river_reach(caption));
    wish.is_on_a_line = true;
    wish.places = [course, wander, gap, *this] {
      const Point nearest = course.at(course.nearest(square.box().centre()));
      const float least_m3s = 0.5F * discharge_near(world, scale.in_world(nearest));
      const auto is_of_it = [&](const Reach& one, WorldPoint at) {
        return one.mark == 0 && one.discharge_m3s > least_m3s && gap(scale(at)) < wander;
      };
      return along_river(world, scale, is_of_it, square, caption);
    };
  }

  void beside_route(Wish& wish) const {
    const double reach = caption.line().width() / 2 + kSlide;
    std::optional<Passage> passage;
    for (const Geometry& shape : object.shapes) {
      if (!passage && shape.type == Geometry::Type::kPath)
        passage = passage_of(lines_of(shape)[0], square, reach);
    }
    if (!passage || Walk(passage->line).length() < 0.75 * caption.line().width()) return;
    wish.rank.priority += passage->holds_middle ? kMiddleFavour : 0;
    wish.rank.tie = tie_in(square, wish.rank.tie);
    wish.reach = square.box().grown(reach).clipped(
        Box::of(passage->line)
            .grown(0.2 * caption.line().width() + 2 * caption.size() + look->line_width));
    wish.is_on_a_line = true;
    wish.places = [passage, *this] {
      return caption.alongside(passage->line, passage->near, look->line_width / 2);
    };
  }
};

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

Wisher::Found Wisher::in(Square square) {
  Found found;
  std::vector<std::tuple<float, std::uint64_t, ItemId, const Item*>> rivals;
  for (const Item* object : source_(scale_.in_world(square.box().grown(1)))) {
    const std::shared_ptr<const Appearance> look = appearances_.of(*object);
    for (const WorldPoint point : icon_points(*object)) {
      if (square.box().holds(scale_(point)) && has_icon(*object, *look))
        found.icons.push_back(Box::around(scale_(point), look->size / 2, look->size / 2));
    }
    for (const Geometry& shape : object->shapes) {
      if (object->kind == Kind::kRoute && shape.type == Geometry::Type::kPath &&
          look->colour.shows())
        add_route_boxes(lines_on_chart(shape, object->is_smooth, scale_)[0], square, found.routes);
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
  const Naming naming{world_, scale_, square, object, look, Caption(object.name, *look)};
  const Box limit = square.box().grown(reach_);
  Wish wish{object.id,
            by_hand.has_value(),
            {by_hand.has_value(), priority_of(object, *look, reach_),
             tie_of(object.name, object.core), object.id}};
  if (by_hand) {
    naming.by_hand(scale_(*by_hand), wish);
  } else if (object.kind == Kind::kPin) {
    naming.beside_pin(wish);
  } else if (object.kind == Kind::kRegion) {
    naming.across_region(limit, wish);
  } else if (names_a_river(object)) {
    naming.beside_river(wish);
  } else {
    naming.beside_route(wish);
  }
  wish.reach = wish.reach.clipped(limit);
  if (wish.places) wishes.push_back(std::move(wish));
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
  const std::uint64_t tie = tie_in(square, tie_of(mark.name, mark.points[0]));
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
    wish.rank.priority += passage && passage->holds_middle ? kMiddleFavour : 0;
    wish.reach = square.box().grown(reach);
    wish.is_on_a_line = true;
    // It could not be read over drawn mountains.
    const bool has_summits =
        appearances_.style().mountains > 0 && !appearances_.style().is_natural();
    const double aside =
        has_summits ? std::min(18 + 0.6 * mark.radius_m / scale_.unit_m(), 90.0) : 0;
    wish.places = [=, this, &mark] {
      const auto is_of_it = [&](const Reach& one, WorldPoint) { return one.mark == mark.id; };
      return is_river ? along_river(world_, scale_, is_of_it, square, caption)
                      : caption.down(passage->line, passage->near, aside);
    };
  }
  wish.reach = wish.reach.clipped(square.box().grown(reach_));
  wishes.push_back(std::move(wish));
}

}  // namespace terrane
