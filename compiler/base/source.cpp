#include "base/source.h"

namespace apus {

const SourceBuffer& SourceManager::add(StringRef path, std::unique_ptr<llvm::MemoryBuffer> contents,
                                       bool isLibrary) {
  SourceBuffer& buffer = *buffers.emplace_back(std::make_unique<SourceBuffer>());
  buffer.path = path.str();
  buffer.text = contents->getBuffer();
  buffer.text.consume_front("\xEF\xBB\xBF");
  buffer.start = {nextOffset};
  buffer.isLibrary = isLibrary;
  buffer.storage = std::move(contents);
  nextOffset += buffer.text.size() + 1;
  return buffer;
}

const SourceBuffer& SourceManager::bufferOf(SourceLoc loc) const {
  assert(loc);
  return **std::prev(
      llvm::partition_point(buffers, [&](const auto& buffer) { return buffer->start <= loc; }));
}

/// A line ends at LF, CRLF or a lone CR, as in Swift's grammar.
static std::vector<uint32_t> findLineStarts(StringRef text) {
  std::vector<uint32_t> starts{0};
  const char* bytes = text.data();
  for (uint32_t index = 0; index < text.size(); ++index)
    if (bytes[index] == '\n' || (bytes[index] == '\r' && bytes[index + 1] != '\n'))
      starts.push_back(index + 1);
  return starts;
}

SourcePosition SourceManager::positionOf(SourceLoc loc) const {
  if (!loc) return {};
  const SourceBuffer& buffer = bufferOf(loc);
  std::call_once(buffer.hasLineStarts, [&] { buffer.lineStarts = findLineStarts(buffer.text); });
  uint32_t offset = loc.offset - buffer.start.offset;
  auto next = llvm::upper_bound(buffer.lineStarts, offset);
  uint32_t begin = *std::prev(next);
  size_t end = next == buffer.lineStarts.end() ? buffer.text.size() : *next;
  return {&buffer, static_cast<unsigned>(next - buffer.lineStarts.begin()), offset - begin + 1,
          buffer.text.slice(begin, end).rtrim("\r\n")};
}

SourcePosition SourceManager::presentedPositionOf(SourceLoc loc) const {
  SourcePosition position = positionOf(loc);
  if (!loc) return position;
  ArrayRef<LineDirective> earlier =
      ArrayRef(position.buffer->lineDirectives).take_while([&](const LineDirective& each) {
        return each.start <= loc;
      });
  if (earlier.empty() || !earlier.back().file) return position;
  position.line += earlier.back().line - positionOf(earlier.back().start).line;
  position.buffer = earlier.back().file;
  return position;
}

StringRef SourceManager::textOf(SourceRange range) const {
  return {bufferOf(range.begin).byteAt(range.begin), range.end.offset - range.begin.offset};
}

}  // namespace apus
