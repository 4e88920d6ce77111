// A protocol extension's method is dispatched dynamically only if the protocol requires it.
protocol Printer {
    func printPage() -> String
    func paper() -> String
}

extension Printer {
    func printPage() -> String { "\(ink()) on \(paper())" }
    func paper() -> String { "plain" }
    func ink() -> String { "black" }
}

class PhotoPrinter: Printer {
    func paper() -> String { "glossy" }
    func ink() -> String { "colour" }
}

let photo = PhotoPrinter()
let erased: any Printer = photo
print("concrete:", photo.paper(), photo.ink())
print("existential:", erased.paper(), erased.ink())
print("from the extension:", photo.printPage())

func describe<P: Printer>(_ printer: P) -> String { printer.paper() + " " + printer.ink() }
print("generic:", describe(photo))

// SR-103: a subclass cannot replace a default that its superclass took as the witness.
class OfficePrinter: Printer {}
class LabelPrinter: OfficePrinter {
    func paper() -> String { "sticky" }
}
let labels = LabelPrinter()
print("default:", labels.paper(), (labels as OfficePrinter).paper(), (labels as any Printer).paper())
print("default, generic:", describe(labels))

// Where the superclass has the method itself, an override is seen everywhere.
class PosterPrinter: PhotoPrinter {
    override func paper() -> String { "canvas" }
    override func ink() -> String { "neon" }
}
let poster: PhotoPrinter = PosterPrinter()
print("override:", poster.paper(), poster.ink(), "|", describe(poster), "|", poster.printPage())

// RUN: %check-leaks
