#include "tools/package/checkout.h"

#include <map>

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

namespace apus::package {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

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
        state->getString("version").value_or(state->getString("branch").value_or(commit)).str(),
        commit.str()};
  }
  return pins;
}

Checkout::Checkout(const Workspace& workspace, const Dependency& dependency)
    : folder(workspace.buildFolder + "/checkouts/" + dependency.identity()),
      workspace(workspace),
      location(dependency.location),
      statePath(folder + ".pin") {
  llvm::ErrorOr<SourceText> state = llvm::MemoryBuffer::getFile(statePath);
  if (!state || !fs::exists(folder)) return;
  SmallVector<StringRef, 3> lines(llvm::split((*state)->getBuffer(), '\n'));
  if (lines.size() == 3 && lines[0] == location) current = {lines[1].str(), lines[2].str()};
}

llvm::Expected<std::string> Checkout::git(StringRef directory, std::initializer_list<StringRef> arguments) {
  SmallVector<StringRef, 8> command{"git"};
  command.append(arguments);
  return workspace.outputOf(command, directory);
}

llvm::Error Checkout::fetch() {
  if (std::exchange(isFetched, true)) return llvm::Error::success();
  llvm::errs() << "Fetching " << location << '\n';
  current.reset();
  std::error_code error = fs::remove(statePath);
  if (error || (error = fs::remove_directories(folder))) return llvm::createFileError(folder, error);
  return git(workspace.buildFolder, {"clone", "--quiet", "--no-checkout", "--", location, folder})
      .takeError();
}

llvm::Expected<std::vector<Pin>> Checkout::versions() {
  if (llvm::Error error = fetch()) return error;
  llvm::Expected<std::string> tags = git(folder, {"tag", "--list"});
  if (!tags) return tags.takeError();
  std::map<Version, StringRef> ordered;
  for (StringRef tag : llvm::split(*tags, '\n'))
    if (std::optional<Version> version = Version::parse(tag)) ordered.emplace(*version, tag);
  std::vector<Pin> pins;
  for (const auto& [version, tag] : llvm::reverse(ordered))
    pins.emplace_back(version.text(), ("refs/tags/" + tag).str());
  return pins;
}

llvm::Error Checkout::moveTo(const Pin& pin) {
  if (current == pin) return llvm::Error::success();
  if (pin.commit.starts_with("-")) return failure("'{0}' is not a revision", pin.commit);
  if (llvm::Error error = fetch()) return error;
  if (std::error_code error = fs::remove(statePath)) return llvm::createFileError(statePath, error);
  if (llvm::Error error =
          git(folder, {"-c", "advice.detachedHead=false", "checkout", "--quiet", pin.commit, "--"})
              .takeError())
    return error;
  current = pin;
  return writeProduct(statePath, location + "\n" + pin.label + "\n" + pin.commit);
}

}  // namespace apus::package
