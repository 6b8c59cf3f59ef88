#include "exchange/gdal.hpp"

#include <cpl_conv.h>
#include <dlfcn.h>

#include "core/error.hpp"

namespace terrane {
namespace {

template <class Function>
Function* find(void* library, const char* name) {
  void* address = dlsym(library, name);
  if (address == nullptr) throw SystemError("{} has no function {}", TERRANE_GDAL_LIBRARY, name);
  return reinterpret_cast<Function*>(address);
}

void* load() {
  void* library = dlopen(TERRANE_GDAL_LIBRARY, RTLD_LAZY);
  if (library == nullptr) {
    throw SystemError("reading this file needs GDAL, but {} does not load", TERRANE_GDAL_LIBRARY);
  }
  // Other drivers, such as VRT, can reach further files and other hosts.
  for (const char* name :
       {"GDALRegister_PNG", "GDALRegister_JPEG", "GDALRegister_GTiff", "GDALRegister_AAIGrid"}) {
    find<void()>(library, name)();
  }
  const auto configure = find<decltype(CPLSetConfigOption)>(library, "CPLSetConfigOption");
  configure("GDAL_PAM_ENABLED", "NO");
  configure("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE");  // or a cut-off JPEG ends in grey
  configure("GDAL_CACHEMAX", "128");                   // megabytes
  find<decltype(OSRSetPROJEnableNetwork)>(library, "OSRSetPROJEnableNetwork")(0);
  find<decltype(CPLSetErrorHandler)>(library, "CPLSetErrorHandler")(
      [](CPLErr, CPLErrorNum, const char*) {});  // we ask for the last one when a call fails
  return library;
}

}  // namespace

void* gdal_symbol(const char* name) {
  static void* const library = load();
  return find<void>(library, name);
}

}  // namespace terrane
