#pragma once

#include <nlohmann/json.hpp>

#include "server/route.hpp"

namespace terrane {

using Json = nlohmann::json;

inline Reply json_reply(const Json& value, int status = 200) {
  return {.body = value.dump(-1, ' ', false, Json::error_handler_t::replace), .status = status};
}

}  // namespace terrane
