// Finds and fetches the packages that the root depends on.
//
// Each repository gets the version that Package.resolved pins, or the one already checked out, if that meets
// every requirement seen so far; otherwise the highest that does. When a later requirement rules a choice
// out, the walk starts again with that requirement known.

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "tools/package/workspace.h"

namespace apus::package {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

std::string Dependency::identity() const {
  StringRef name = llvm::sys::path::filename(StringRef(location).rtrim('/'));
  name.consume_back(".git");
  return name.lower();
}

namespace {

struct Pin {
  std::string location;
  std::string label;  ///< The version, branch or revision that was asked for.
  std::string commit;

  bool meets(ArrayRef<Dependency> requirements) const {
    llvm::VersionTuple version;
    bool isVersion = !version.tryParse(label);
    // A branch or revision overrides any range.
    const auto* exact =
        llvm::find_if(requirements, [](const Dependency& each) { return each.revision.has_value(); });
    if (exact != requirements.end()) return exact->revision == label;
    return isVersion &&
           llvm::all_of(requirements, [&](const Dependency& each) { return each.allows(version); });
  }
};

/// Reads any of the three formats of Package.resolved.
llvm::Expected<llvm::StringMap<Pin>> readPins(const std::string& path) {
  llvm::StringMap<Pin> pins;
  llvm::ErrorOr<SourceText> text = llvm::MemoryBuffer::getFile(path);
  if (!text) return pins;
  llvm::Expected<json::Value> parsed = json::parse((*text)->getBuffer());
  if (!parsed) return llvm::createFileError(path, parsed.takeError());
  const json::Object* top = parsed->getAsObject();
  if (top && top->getObject("object")) top = top->getObject("object");
  const json::Array* entries = top ? top->getArray("pins") : nullptr;
  if (!entries) return failure("'{0}' has no list of pins", path);
  for (const json::Value& entry : *entries) {
    const json::Object *fields = entry.getAsObject(), *state = fields ? fields->getObject("state") : nullptr;
    if (!state) return failure("'{0}' has a pin without a state", path);
    StringRef commit = state->getString("revision").value_or("");
    Dependency named{
        fields->getString("location").value_or(fields->getString("repositoryURL").value_or("")).str()};
    pins[named.identity()] = {
        named.location,
        state->getString("version").value_or(state->getString("branch").value_or(commit)).str(),
        commit.str()};
  }
  return pins;
}

class Resolver {
 public:
  Resolver(const Workspace& workspace, llvm::StringMap<Pin> pinned)
      : workspace(workspace), pinned(std::move(pinned)) {}

  /// Returns no packages if it has to start again.
  llvm::Expected<std::vector<Package>> walk() {
    std::vector<std::string> folders{workspace.root};
    std::vector<Package> packages;
    llvm::StringMap<std::optional<Pin>> chosen;
    while (packages.size() < folders.size()) {
      if (llvm::Error error =
              workspace.loadPackage(folders[packages.size()]).moveInto(packages.emplace_back()))
        return error;
      for (Dependency dependency : packages.back().dependencies) {
        bool isRelative = dependency.isLocal || StringRef(dependency.location).starts_with(".");
        if (isRelative) dependency.location = absolute(dependency.location, packages.back().folder);
        std::string identity = dependency.identity();
        if (!dependency.isLocal) requirements[identity].push_back(dependency);
        auto [entry, isNew] = chosen.try_emplace(identity);
        if (!isNew && entry->second && !entry->second->meets(requirements[identity]))
          return std::vector<Package>();
        if (!isNew) continue;
        folders.push_back(dependency.isLocal ? dependency.location
                                             : workspace.buildFolder + "/checkouts/" + identity);
        if (dependency.isLocal) continue;
        if (llvm::Error error = checkOut(dependency, folders.back()).moveInto(entry->second)) return error;
      }
    }
    return packages;
  }

 private:
  static std::string absolute(StringRef location, StringRef base) {
    llvm::SmallString<128> path(llvm::sys::path::is_absolute(location) ? location.str()
                                                                       : (base + "/" + location).str());
    llvm::sys::path::remove_dots(path, true);
    return path.str().str();
  }

  llvm::Expected<std::string> git(StringRef folder, std::initializer_list<StringRef> arguments) {
    SmallVector<StringRef, 8> command{"git"};
    command.append(arguments);
    return workspace.outputOf(command, folder);
  }

  /// The highest tag that every requirement allows.
  llvm::Expected<Pin> highestVersion(const Dependency& dependency, StringRef folder) {
    llvm::Expected<std::string> tags = git(folder, {"tag", "--list"});
    if (!tags) return tags.takeError();
    std::optional<Pin> best;
    llvm::VersionTuple highest, version;
    for (StringRef tag : llvm::split(*tags, '\n')) {
      Pin candidate{dependency.location, tag.drop_front(tag.starts_with("v")).str(),
                    ("refs/tags/" + tag).str()};
      if (version.tryParse(candidate.label) || !candidate.meets(requirements[dependency.identity()]) ||
          (best && version < highest))
        continue;
      best = candidate;
      highest = version;
    }
    if (best) return *best;
    std::string wanted;
    for (const Dependency& each : requirements[dependency.identity()])
      if (std::string range = message(" {0}..<{1}", each.lowest, each.limit);
          !StringRef(wanted).contains(range))
        wanted += range;
    return failure("no version of '{0}' is within all of:{1}", dependency.identity(), wanted);
  }

  llvm::Expected<Pin> checkOut(const Dependency& dependency, const std::string& folder) {
    std::string identity = dependency.identity(), statePath = folder + ".pin";
    ArrayRef<Dependency> needs = requirements[identity];
    if (identity.empty() || identity.starts_with("."))
      return failure("'{0}' does not name a repository", dependency.location);
    std::optional<Pin> pin;
    if (auto found = pinned.find(identity); found != pinned.end() && found->second.meets(needs))
      pin = found->second;

    Pin current;
    if (llvm::ErrorOr<SourceText> state = llvm::MemoryBuffer::getFile(statePath)) {
      SmallVector<StringRef, 3> lines(llvm::split((*state)->getBuffer(), '\n'));
      if (lines.size() == 3) current = {lines[0].str(), lines[1].str(), lines[2].str()};
    }
    if (current.location == dependency.location && current.meets(needs) &&
        (!pin || pin->commit == current.commit) && fs::exists(folder))
      return current;

    llvm::errs() << "Fetching " << dependency.location << '\n';
    std::error_code error = fs::remove(statePath);
    if (error || (error = fs::remove_directories(folder))) return llvm::createFileError(folder, error);
    if (llvm::Error failed = git(workspace.buildFolder,
                                 {"clone", "--quiet", "--no-checkout", "--", dependency.location, folder})
                                 .takeError())
      return failed;
    const auto* exact =
        llvm::find_if(needs, [](const Dependency& each) { return each.revision.has_value(); });
    if (!pin && exact != needs.end()) pin = {dependency.location, *exact->revision, *exact->revision};
    if (!pin)
      if (llvm::Error failed = highestVersion(dependency, folder).moveInto(pin)) return failed;
    if (pin->commit.starts_with("-")) return failure("'{0}' is not a revision", pin->commit);
    if (llvm::Error failed =
            git(folder, {"-c", "advice.detachedHead=false", "checkout", "--quiet", pin->commit, "--"})
                .takeError())
      return failed;
    if (llvm::Error failed =
            writeProduct(statePath, dependency.location + "\n" + pin->label + "\n" + pin->commit))
      return failed;
    return *pin;
  }

  const Workspace& workspace;
  llvm::StringMap<Pin> pinned;
  llvm::StringMap<std::vector<Dependency>> requirements;
};

}  // namespace

llvm::Expected<std::vector<Package>> Workspace::loadGraph() const {
  llvm::Expected<llvm::StringMap<Pin>> pins = readPins(root + "/Package.resolved");
  if (!pins) return pins.takeError();
  Resolver resolver(*this, std::move(*pins));
  while (true) {
    llvm::Expected<std::vector<Package>> packages = resolver.walk();
    if (!packages || !packages->empty()) return packages;
  }
}

}  // namespace apus::package
