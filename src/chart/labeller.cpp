#include "chart/labeller.hpp"

namespace terrane {
namespace {

constexpr double kGap = 2.5;        // between labels
constexpr double kRepeatGap = 380;  // between those of one line
constexpr std::size_t kMostSquares = 3000;

Label label_of(const Wish& wish, Lettered lines) {
  Label label{wish.subject, wish.is_by_hand, std::move(lines)};
  for (const Words& words : label.lines)
    std::ranges::copy(words.boxes(), std::back_inserter(label.boxes));
  if (!label.boxes.empty()) label.bounds = label.boxes[0];
  for (const Box& box : label.boxes) label.bounds = label.bounds.joined(box);
  return label;
}

bool covers(const Label& label, const Box& box) {
  return label.bounds.meets(box) &&
         std::ranges::any_of(label.boxes, [&](const Box& own) { return own.meets(box); });
}

bool clash(const Label& one, const Label& other) {
  if (one.subject == other.subject && one.bounds.grown(kRepeatGap).meets(other.bounds)) return true;
  return one.bounds.grown(kGap).meets(other.bounds) &&
         std::ranges::any_of(one.boxes,
                             [&](const Box& box) { return covers(other, box.grown(kGap)); });
}

}  // namespace

Labeller::Claims& Labeller::claims_in(Square square, Wisher& wisher) {
  if (const auto known = squares_.find({square, &wisher}); known != squares_.end())
    return known->second;
  Wisher::Found found = wisher.in(square);
  Claims claims{.icons = std::move(found.icons), .routes = std::move(found.routes)};
  for (Wish& wish : found.wishes) claims.claims.push_back({std::move(wish)});
  return squares_[{square, &wisher}] = std::move(claims);
}

std::vector<Labeller::Claim*> Labeller::claims_meeting(const Box& box) {
  std::vector<Claim*> all;
  for (Wisher& wisher : wishers_) {
    for (const Square square : squares_over(box.grown(wisher.reach()))) {
      for (Claim& claim : claims_in(square, wisher).claims) {
        if (claim.wish.reach.meets(box)) all.push_back(&claim);
      }
    }
  }
  return all;
}

bool Labeller::hides(const Label& label, std::vector<Box> Claims::* things) {
  for (Wisher& wisher : wishers_) {
    for (const Square square : squares_over(label.bounds.grown(kLargestIcon / 2))) {
      if (std::ranges::any_of(claims_in(square, wisher).*things,
                              [&](const Box& thing) { return covers(label, thing); }))
        return true;
    }
  }
  return false;
}

void Labeller::confine(const Box& inside, std::vector<Box> covered) {
  room_ = room_.clipped(inside);
  covered_ = std::move(covered);
  squares_.clear();
}

std::vector<Label>& Labeller::places_of(Claim& claim) {
  if (claim.places) return *claim.places;
  std::vector<Label> places;
  for (Lettered& place : claim.wish.places()) {
    Label label = label_of(claim.wish, std::move(place));
    const auto is_under = [&](const Box& card) { return covers(label, card.grown(kGap)); };
    if (label.is_by_hand ||
        (claim.wish.reach.holds(label.bounds) && room_.grown(-kGap).holds(label.bounds) &&
         std::ranges::none_of(covered_, is_under) && !hides(label, &Claims::icons)))
      places.push_back(std::move(label));
  }
  if (claim.wish.shuns_routes)
    std::ranges::stable_partition(
        places, [&](const Label& label) { return !hides(label, &Claims::routes); });
  std::ranges::reverse(places);
  return claim.places.emplace(std::move(places));
}

/// A claim of higher rank that has taken a place or still might: a settled one, or else the
/// highest. Asking in that order keeps the chain of those that wait short, even in a crowd
/// (Yoshida, Yamamoto and Ito 2009).
Labeller::Claim* Labeller::rival_of(const Claim& claim, const Label& place) {
  if (place.is_by_hand) return nullptr;
  std::vector<Claim*> near = claims_meeting(place.bounds.grown(kGap));
  for (const Square square : claim.wish.is_on_a_line
                                 ? squares_over(place.bounds.grown(kRepeatGap + kWishReach))
                                 : std::vector<Square>()) {
    for (Claim& other : claims_in(square, wishers_[0]).claims) {
      if (other.wish.subject == place.subject &&
          other.wish.reach.meets(place.bounds.grown(kRepeatGap)))
        near.push_back(&other);
    }
  }
  std::erase_if(near, [&](const Claim* other) { return other->wish.rank <= claim.wish.rank; });
  std::ranges::sort(near, std::greater<>(), [](const Claim* other) {
    return std::pair(other->is_settled, other->wish.rank);
  });
  const auto found = std::ranges::find_if(near, [&](Claim* other) {
    return std::ranges::any_of(places_of(*other),
                               [&](const Label& theirs) { return clash(place, theirs); });
  });
  return found == near.end() ? nullptr : *found;
}

void Labeller::settle(Claim& first) {
  for (std::vector<Claim*> waiting{&first}; !waiting.empty();) {
    Claim& claim = *waiting.back();
    std::vector<Label>& places = places_of(claim);
    Claim* rival = claim.is_settled || places.empty() ? nullptr : rival_of(claim, places.back());
    if (rival == nullptr) {
      places = places.empty() ? std::vector<Label>() : std::vector{std::move(places.back())};
      claim.is_settled = true;
      waiting.pop_back();
    } else if (rival->is_settled) {
      places.pop_back();
    } else {
      waiting.push_back(rival);
    }
  }
}

std::vector<const Label*> Labeller::in(const Box& box) {
  if (squares_.size() > kMostSquares) squares_.clear();
  std::vector<Claim*> claims = claims_meeting(box);
  std::ranges::sort(claims, std::greater<>(), [](const Claim* claim) { return claim->wish.rank; });
  std::vector<const Label*> labels;
  for (Claim* claim : claims) {
    const auto may_show = [&] {
      return std::ranges::any_of(places_of(*claim),
                                 [&](const Label& place) { return place.bounds.meets(box); });
    };
    if (may_show() && !claim->is_settled) settle(*claim);
    if (may_show()) labels.push_back(&claim->places->front());
  }
  std::ranges::reverse(labels);
  return labels;
}

}  // namespace terrane
