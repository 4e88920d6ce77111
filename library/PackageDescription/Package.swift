// What a Package.swift is written in. `_printPackage` gives the result to the compiler, as JSON.
import Foundation

public final class Package {
  static var latest: Package?

  public var name: String
  public var defaultLocalization: String?
  public var platforms: [SupportedPlatform]?
  public var pkgConfig: String?
  public var providers: [SystemPackageProvider]?
  public var products: [Product]
  public var traits: Set<Trait>
  public var dependencies: [Dependency]
  public var targets: [Target]
  public var swiftLanguageModes: [SwiftLanguageMode]?
  public var cLanguageStandard: CLanguageStandard?
  public var cxxLanguageStandard: CXXLanguageStandard?

  public var swiftLanguageVersions: [SwiftLanguageMode]? {
    get { swiftLanguageModes }
    set { swiftLanguageModes = newValue }
  }

  public init(
    name: String, defaultLocalization: String? = nil, platforms: [SupportedPlatform]? = nil, pkgConfig: String? = nil,
    providers: [SystemPackageProvider]? = nil, products: [Product] = [], traits: Set<Trait> = [], dependencies: [Dependency] = [],
    targets: [Target] = [], swiftLanguageVersions: [SwiftLanguageMode]? = nil,
    swiftLanguageModes: [SwiftLanguageMode]? = nil, cLanguageStandard: CLanguageStandard? = nil,
    cxxLanguageStandard: CXXLanguageStandard? = nil
  ) {
    self.name = name
    self.defaultLocalization = defaultLocalization
    self.platforms = platforms
    self.pkgConfig = pkgConfig
    self.providers = providers
    self.products = products
    self.traits = traits
    self.dependencies = dependencies
    self.targets = targets
    self.swiftLanguageModes = swiftLanguageModes ?? swiftLanguageVersions
    self.cLanguageStandard = cLanguageStandard
    self.cxxLanguageStandard = cxxLanguageStandard
    Package.latest = self
  }

  /// Those that a product holds, or needs.
  var targetsOfProducts: [Target] {
    var names = products.flatMap { $0.targets }, found: [Target] = []
    while let name = names.popLast() {
      guard let target = targets.first(where: { $0.name == name }), !found.contains(where: { $0 === target }) else { continue }
      found.append(target)
      names += target.neededDependencies.filter { !$0.isProduct }.map { $0.name }
    }
    return found
  }
}

/// A feature that a package's user may turn on. Only those that are on by default are on here.
public struct Trait: Hashable, ExpressibleByStringLiteral {
  public var name: String
  public var enabledTraits: Set<String>

  public init(name: String, description: String? = nil, enabledTraits: Set<String> = []) { (self.name, self.enabledTraits) = (name, enabledTraits) }
  public init(stringLiteral name: String) { self.init(name: name) }
  public static func trait(name: String, description: String? = nil, enabledTraits: Set<String> = []) -> Trait { Trait(name: name, enabledTraits: enabledTraits) }
  public static func `default`(enabledTraits: Set<String>) -> Trait { Trait(name: "default", enabledTraits: enabledTraits) }

  static var enabled: [String] {
    var names: Set = ["default"]
    let all = Package.latest?.traits ?? []
    while let trait = all.first(where: { names.contains($0.name) && !$0.enabledTraits.isSubset(of: names) }) { names.formUnion(trait.enabledTraits) }
    return names.subtracting(["default"]).sorted()
  }
}

public class Product {
  public final class Library: Product {
    public enum LibraryType { case `static`, dynamic }
  }

  public final class Executable: Product {}

  public let name: String
  public let targets: [String]

  init(_ name: String, _ targets: [String]) { (self.name, self.targets) = (name, targets) }

  public static func library(name: String, type: Library.LibraryType? = nil, targets: [String]) -> Product { Library(name, targets) }
  public static func executable(name: String, targets: [String]) -> Product { Executable(name, targets) }
  public static func plugin(name: String, targets: [String]) -> Product { Product(name, targets) }
}

public enum Context {
  public static var environment: [String: String] { ProcessInfo.processInfo.environment }
  /// The manifest runs there.
  public static var packageDirectory: String { FileManager.default.currentDirectoryPath }
}

// MARK: JSON

func json(_ text: String?) -> String {
  guard let text else { return "null" }
  var result = "\""
  for scalar in text.unicodeScalars {
    if scalar.value < 0x20 || scalar == "\"" || scalar == "\\" {
      result += (scalar.value < 0x10 ? "\\u000" : "\\u00") + String(scalar.value, radix: 16)
    } else {
      result.unicodeScalars.append(scalar)
    }
  }
  return result + "\""
}

func json(list: [String]) -> String { "[" + list.joined(separator: ",") + "]" }
func json(texts: [String]) -> String { json(list: texts.map { json($0) }) }
func json(fields: [(String, String)]) -> String { "{" + fields.map { json($0.0) + ":" + $0.1 }.joined(separator: ",") + "}" }

public func _printPackage(toolsVersion: Int) {
  guard let package = Package.latest else { return }
  let isSwift6 = package.swiftLanguageModes?.contains { $0 == .v6 || $0 == .version("6") } ?? (toolsVersion >= 6)
  let products = package.products.map {
    json(fields: [("name", json($0.name)), ("targets", json(texts: $0.targets)), ("isExecutable", String($0 is Product.Executable))])
  }
  let fields = [
    ("name", json(package.name)), ("products", json(list: products)),
    ("dependencies", json(list: package.dependencies.map { $0.described(in: package) })),
    ("targets", json(list: package.targets.map { $0.described(isSwift6: isSwift6) })),
  ]
  print("\0" + json(fields: fields))
}
