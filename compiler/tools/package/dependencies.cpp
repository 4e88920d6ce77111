// Chooses a version of each package that the root depends on.
//
// Each repository tries the version that Package.resolved pins, then the one that is checked out, and then
// each tag from the highest down. A dead end names the packages whose versions led to it, and the search goes
// straight back to the latest of those.

#include <map>
#include <set>

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"
#include "tools/package/checkout.h"

namespace apus::package {

std::string Dependency::identity() const {
  StringRef name = llvm::sys::path::filename(StringRef(location).rtrim('/'));
  name.consume_back(".git");
  return name.lower();
}

namespace {

struct Requirement : Dependency {
  std::string owner;  ///< The repository whose version asks for it, or empty.
};

struct Graph {
  std::vector<Package> packages;
  std::vector<Requirement> requirements;
  /// A folder has no pin, and overrides any repository of its identity.
  std::map<std::string, std::optional<Pin>> chosen;

  auto requirementsOf(StringRef identity) const {
    return llvm::make_filter_range(
        requirements, [identity](const Requirement& each) { return each.identity() == identity; });
  }

  /// A branch or revision overrides any range.
  std::optional<std::string> revisionOf(StringRef identity) const {
    for (const Requirement& each : requirementsOf(identity))
      if (each.revision) return each.revision;
    return std::nullopt;
  }

  bool allows(StringRef identity, const Pin& pin) const {
    if (std::optional<std::string> revision = revisionOf(identity)) return revision == pin.label;
    std::optional<Version> version = Version::parse(pin.label);
    return version && llvm::all_of(requirementsOf(identity),
                                   [&](const Requirement& each) { return each.versions.contains(*version); });
  }
};

/// The packages that a dead end depends on. Nothing stands for success.
using Conflict = std::optional<std::set<std::string>>;

std::string absolute(StringRef location, StringRef base) {
  llvm::SmallString<128> path(llvm::sys::path::is_absolute(location) ? location.str()
                                                                     : (base + "/" + location).str());
  llvm::sys::path::remove_dots(path, true);
  return path.str().str();
}

class Resolver {
 public:
  Resolver(const Workspace& workspace, llvm::StringMap<Pin> pinned)
      : workspace(workspace), pinned(std::move(pinned)) {}

  llvm::Expected<std::vector<Package>> resolve() {
    llvm::Expected<Conflict> conflict = extend(Graph(), workspace.root, "");
    if (!conflict) return conflict.takeError();
    if (*conflict) return failure("{0}", complaint);
    return std::move(solution);
  }

 private:
  /// Adds the package in `folder`, and those that it names by path.
  llvm::Error load(Graph& graph, StringRef folder, const std::string& owner) {
    llvm::Expected<Package> package = workspace.loadPackage(folder);
    if (!package) return package.takeError();
    graph.packages.push_back(*package);
    for (Dependency dependency : package->dependencies) {
      if (dependency.isLocal || dependency.location.starts_with("."))
        dependency.location = absolute(dependency.location, folder);
      bool isRoot = folder == workspace.root;
      if (!(isRoot ? dependency.isLocal || dependency.servesTargets : dependency.servesProducts)) continue;
      if (!dependency.isLocal) {
        graph.requirements.push_back({dependency, owner});
      } else if (graph.chosen.try_emplace(dependency.identity()).second) {
        if (llvm::Error error = load(graph, dependency.location, owner)) return error;
      }
    }
    return llvm::Error::success();
  }

  /// Adds a package, and then chooses all that the graph still lacks.
  llvm::Expected<Conflict> extend(Graph graph, StringRef folder, const std::string& owner) {
    if (llvm::Error error = load(graph, folder, owner)) return error;
    for (const auto& [identity, pin] : graph.chosen)
      if (pin && !graph.allows(identity, *pin)) return blame(graph, identity, {identity});
    for (const Requirement& each : graph.requirements)
      if (!graph.chosen.contains(each.identity())) return choose(graph, each);
    solution = std::move(graph.packages);
    return Conflict();
  }

  llvm::Expected<Conflict> choose(Graph graph, const Dependency& dependency) {
    std::string identity = dependency.identity();
    if (identity.empty() || identity.starts_with("."))
      return failure("'{0}' does not name a repository", dependency.location);
    Checkout& checkout = checkouts.try_emplace(identity, workspace, dependency).first->second;
    std::vector<Pin> candidates;
    if (auto found = pinned.find(identity); found != pinned.end()) candidates.push_back(found->second);
    if (checkout.current) candidates.push_back(*checkout.current);
    std::optional<std::string> revision = graph.revisionOf(identity);
    if (revision) candidates.emplace_back(*revision, *revision);

    std::set<std::string> culprits, tried;
    // Listing the tags needs the network, so it waits until the others have failed.
    for (bool listsTags : {false, true}) {
      if (listsTags && revision) break;
      if (listsTags)
        if (llvm::Error error = checkout.versions().moveInto(candidates)) return error;
      for (const Pin& pin : candidates) {
        if (!graph.allows(identity, pin) || !tried.insert(pin.label).second) continue;
        if (llvm::Error error = checkout.moveTo(pin)) return error;
        graph.chosen[identity] = pin;
        llvm::Expected<Conflict> conflict = extend(graph, checkout.folder, identity);
        if (!conflict || !*conflict || !(*conflict)->erase(identity)) return conflict;
        culprits.merge(**conflict);
      }
    }
    return blame(graph, identity, std::move(culprits), tried.empty());
  }

  /// Adds the packages that ask for `identity` to `culprits`.
  Conflict blame(const Graph& graph, StringRef identity, std::set<std::string> culprits,
                 bool isCause = true) {
    llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> wanted;
    for (const Requirement& each : graph.requirementsOf(identity)) {
      culprits.insert(each.owner);
      wanted.insert(each.revision.value_or(each.versions.text()));
    }
    if (isCause)
      complaint = message("no version of '{0}' is within all of: {1}", identity, llvm::join(wanted, " "));
    return culprits;
  }

  const Workspace& workspace;
  llvm::StringMap<Pin> pinned;
  std::map<std::string, Checkout> checkouts;
  std::vector<Package> solution;
  std::string complaint;
};

}  // namespace

llvm::Expected<std::vector<Package>> Workspace::loadGraph() const {
  llvm::Expected<llvm::StringMap<Pin>> pins = readPins(root + "/Package.resolved");
  if (!pins) return pins.takeError();
  return Resolver(*this, std::move(*pins)).resolve();
}

}  // namespace apus::package
