#pragma once

#include "tools/package/modules.h"

namespace apus::package {

struct DiscoveredTests {
  /// The main file of a program that runs them.
  std::string runner;
  /// `Module.Suite/name`, as `--filter` matches them.
  std::vector<std::string> names;
};

/// Finds the XCTest cases and `@Test` functions of the test modules among `modules`. Each of their files gets
/// code at its end that lists its tests, and has `@Test` and `@Suite` blanked out.
DiscoveredTests discoverTests(MutableArrayRef<Module> modules, const Request& request);

}  // namespace apus::package
