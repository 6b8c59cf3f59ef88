// The JSON of a batch of edits: its syntax and limits, apart from what the edits mean.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace terrane {

using EditJson = nlohmann::json;

/// Holds one edit at a time. Throws InputError, and puts the edit's index before any from `visit`.
void for_each_edit(std::string_view text, const std::function<void(const EditJson&, int)>& visit);

/// A value, short enough for a message.
std::string in_brief(const EditJson& value);

}  // namespace terrane
