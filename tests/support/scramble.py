"""Usage: scramble.py APUS SEED COUNT FILES...

Checks COUNT copies of the files, each with dozens of mistakes that still parse. None may crash or hang. One
run tries as many mistakes as a fuzzer does in a hundred. A failure is cut down to the edits that it needs.
"""

import itertools
import re

from hunt import diagnose, hunt, visible

KEYWORD = re.compile(
    "let|var|func|init|subscript|case|default|in|if|else|guard|for|while|repeat|do|catch|switch|where|return"
    "|throw|throws|rethrows|try|await|async|as|is|some|any|each|inout|get|set|import"
)
HEADERS = {"func", "init", "subscript", "import", "operator", "precedencegroup"}
DECLARATIONS = {"func", "var", "let", "init", "subscript", "struct", "class", "enum", "protocol", "extension"}

# In these, X is what was there. V is another value of the file, and T a type of it.
VALUES = """
    &X | (label: X) | (X, V) | (a: X, b: V) | .V | .V(X) | .init(X) | nil | [] | [:] | [X] | [X: V] |
    [X, nil] | { X } | { $0 } | { $1 }() | { _ in X } | { a, b in a.V } | { let a = X; return a }() |
    { [weak V] in X } | \\.V | \\T.V | \\.[X] | \\.self | X?.V | X! | X? | try X | try? X | await X |
    (X as T) | (X as? T) | (X is T) | _ | () | T | T.self | T() | T(X) | T.init | T.V | [T]() | T<T>(X) |
    -X | !X | #line | each X | (repeat each X) | consume X | copy X | super.V | self | Self.V | X... |
    ...X | X..<V | (+) | X.0 | X.V | X.self | X[] | X[V] | X() | X(V) | X(V: V) | X { $0 } |
    X.map { $0.V } | X.map(\\.V) | "\\(X)" | (X ?? V) | (V ? X : V) | (X = V) | (X += V) | (X == V) |
    X + 1.5 | V | V | V | 1 | 1.5 | "a" | true | type(of: X) | { if V { X } else { V } }() |
    { switch X { case V: 1; case .V(let a): a; default: nil } }() | $X | _X"""
TYPES = """
    X? | X! | [X] | [X: T] | any X | some X | X.Type | X.Element | X.T | (X, T) | (a: X) | (X) -> T |
    (inout X) async throws(T) -> T | Self | _ | X<T> | X<_> | X & T | ~X | each X | (repeat each X) |
    Never | Void | Any | AnyObject | Error | Sequence<X> | T | T | T | T"""
MODIFIERS = """
    static | class | mutating | lazy | weak | unowned | override | final | private | private(set) | public |
    open | indirect | required | convenience | dynamic | optional | nonisolated | consuming | borrowing |
    prefix | @MainActor | @T | @T(V) | @objc | @propertyWrapper | @resultBuilder | @dynamicMemberLookup |
    @dynamicCallable | @main | @inlinable | @available(*, unavailable)"""


def places(tokens):
    """Each token that may be replaced, with the forms for it."""
    shown = visible(tokens)
    in_header = False
    for before, index, after in zip(shown, shown[1:], shown[2:], strict=False):
        token, previous = tokens[index], tokens[before]
        starts_line = "\n" in tokens[index - 1]
        in_header = token in HEADERS or (in_header and token != "{" and not starts_line)
        if token in DECLARATIONS and starts_line:
            yield index, [form + " X" for form in forms(MODIFIERS)]
        elif token[0].isupper() and previous in (":", "->", "<", "as") and tokens[after] not in "(.":
            yield index, forms(TYPES)
        elif (
            re.match(r'[\w$"]', token)
            and not KEYWORD.fullmatch(token)
            and not in_header
            and tokens[after] != ":"
        ):
            is_type = token[0].isupper() and tokens[after] not in "(."
            if previous in ("return", "in", *"(,=:[+-*/") and tokens[after] != "in" and not is_type:
                yield index, forms(VALUES)


def forms(text):
    return [form.strip() for form in text.split("|")]


def edits_of(tokens, generator):
    def fill(letter, index):
        test = str.isupper if letter == "T" else str.islower
        near = [
            each
            for each in tokens[max(index - 300, 0) : index + 50]
            if test(each[0]) and not KEYWORD.fullmatch(each)
        ]
        return tokens[index] if letter == "X" else generator.choice(near or ["Int"])

    # A changed declaration is blamed where it is used, so it usually stops the later phases.
    only_values = generator.randrange(2)
    candidates = [
        (index, choices) for index, choices in places(tokens) if "nil" in choices or not only_values
    ]
    return [
        (index, re.sub("[XVT]", lambda hole, index=index: fill(hole[0], index), generator.choice(choices)))
        for index, choices in generator.sample(candidates, len(candidates) // generator.choice((4, 8, 20)))
    ]


def survives(apus, tokens, edits, path):
    """Whether each phase ends well. The edits that one blames are undone, so that the next can run."""
    lines = list(itertools.accumulate((token.count("\n") for token in tokens), initial=1))
    for flag in ("-parse", "-typecheck", "-emit-sil", "-emit-sil", "-emit-ir"):
        replacements = dict(edits)
        edited = [replacements.get(index, token) for index, token in enumerate(tokens)]
        report = diagnose([apus, flag, "-sil-verify-all"], edited, path)
        if report is None:
            return False
        blamed = set(map(int, re.findall(rb":(\d+):\d+: error", report)))
        edits = [(index, text) for index, text in edits if lines[index] not in blamed]
    return True


def needed(edits, fails):
    length = len(edits)
    while length := length // 2:
        for start in reversed(range(0, len(edits), length)):
            if fails(rest := edits[:start] + edits[start + length :]):
                edits = rest
    return edits


def attempt(apus, tokens, generator, path):
    edits = edits_of(tokens, generator)
    if survives(apus, tokens, edits, path):
        return None
    edits = needed(edits, lambda some: not survives(apus, tokens, some, path))
    survives(apus, tokens, edits, path)
    return f"fails with {[text for _, text in edits]}"


if __name__ == "__main__":
    hunt(attempt)
