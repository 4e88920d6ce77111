"""Writes a valid Swift program from a seed: `generate.py SEED`.

Each type is built from earlier ones, so objects form no cycles, and all must be freed. The program prints a
checksum of what it has seen, and the number of live objects, after each of its scenarios.
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from bodies import Bodies, braced
from model import BASIC_OPERATIONS, BOOL, INT, STRING, Field, Operation, Type, Variable

#: Text with bodies in it waits until every type and operation is known.
Later = Callable[[], str]


def mixed(parts: list[str]) -> str:
    return "1" if not parts else f"mix({mixed(parts[:-1])}, {parts[-1]})"


def digest_of_fields(fields: list[Field], base: str = "v") -> str:
    return mixed([field.type.digest_of(f"{base}.{field.name}") for field in fields])


class Signature:
    def __init__(self, name: str, parameters: list[Type], result: Type, throws: bool) -> None:
        self.name, self.parameters, self.result, self.throws = name, parameters, result, throws

    def head(self, is_inout: bool = False) -> str:
        marks = [
            "inout " if is_inout and i == 0 else "@escaping " * bool(t.result)
            for i, t in enumerate(self.parameters)
        ]
        parameters = ", ".join(f"_ p{i}: {marks[i]}{t.name}" for i, t in enumerate(self.parameters))
        return f"func {self.name}({parameters}){' throws' * self.throws} -> {self.result.name}"

    def operation(self, receiver: Type | None, mutates: bool = False) -> Operation:
        arguments = "&" * (mutates and not receiver) + ", ".join("{}" for _ in self.parameters)
        text = f"{'{}.' if receiver else ''}{self.name}({arguments})"
        return Operation(
            text,
            [receiver, *self.parameters] if receiver else self.parameters,
            self.result,
            self.throws,
            mutates,
        )


class Program:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        # Most programs are small, which makes a seed cheap and its fault easy to read.
        self.size = self.random.choices([1, 2, 3, 6], [12, 5, 2, 1])[0]
        self.types: list[Type] = []
        self.operations = list(BASIC_OPERATIONS)
        self.bodies = Bodies(self.random, self.types, self.operations)
        self.declarations: list[Later] = []
        self.numbers = count()
        for type in (INT, BOOL, STRING):
            self.add(type)

    def text(self) -> str:
        makers = [self.structure, self.hierarchy, self.enumeration, self.protocol, self.optional, self.array]
        makers += [self.holder, self.pair, self.either, self.closure, self.array, self.dictionary]
        self.optional()
        for _ in range(self.size + self.random.randint(0, 2)):
            self.random.choice(makers)()
        for _ in range(self.random.randint(1, self.size)):
            self.function()
        parts = [(Path(__file__).parent / "Inputs/prelude.swift").read_text()]
        parts += [declaration() for declaration in self.declarations]
        for index in range(min(self.size, 3)):
            parts.append(f"func scenario{index}() throws -> Int {self.bodies.function([], INT, True, 10)}")
            parts.append(f'run("scenario {index}", scenario{index})')
        return "\n".join(parts) + "\n"

    def add(self, type: Type, *operations: Operation) -> None:
        type.number = len(self.types)
        self.types.append(type)
        self.operations += [
            *operations,
            Operation(type.digest_of("{}"), [type], INT),
            Operation("pick({}, {}, {})", [BOOL, type, type], type, is_lazy=True),
            Operation(f"(({{}} ? {{}} : {{}}) as {type.name})", [BOOL, type, type], type),
            Operation("exchange(&{}, {})", [type, type], type, mutates=True),
        ]
        if type not in (INT, BOOL, STRING):
            leaf, type.leaf = type.leaf, f"make{type.number}()"
            self.declare(f"func {type.leaf} -> {type.name}", [lambda: leaf])
        self.declare(f"func digest{type.number}(_ v: {type.name}) -> Int", [lambda: type.digest])

    def declare(self, head: str, members: list[Later]) -> None:
        self.declarations.append(lambda: f"{head} {braced([member() for member in members])}")

    def name(self, stem: str) -> str:
        return f"{stem}{next(self.numbers)}"

    def some_type(self, in_object: bool = False) -> Type:
        return self.random.choice([type for type in self.types if not (in_object and type.holds_closure)])

    def signature(self, least: int = 0) -> Signature:
        parameters = [self.some_type() for _ in range(self.random.randint(least, 2))]
        return Signature(self.name("f"), parameters, self.some_type(), self.random.random() < 0.3)

    def definition(
        self, prefix: str, signature: Signature, receiver: Type | None, mutates: bool = False
    ) -> str:
        variables = [Variable("self", receiver)] if receiver else []
        variables += [Variable(f"p{i}", type) for i, type in enumerate(signature.parameters)]
        if mutates:
            variables[0].is_mutable, variables[0].is_capturable = True, False
        size = self.random.randint(1, min(self.size + 1, 4))
        body = self.bodies.function(variables, signature.result, signature.throws, size)
        return f"{prefix}{signature.head(mutates and not receiver)} {body}"

    def function(self) -> None:
        signature, mutates = self.signature(1), self.random.random() < 0.4
        self.operations.append(signature.operation(None, mutates))
        self.declarations.append(lambda: self.definition("", signature, None, mutates))

    def fields(self, in_object: bool) -> list[Field]:
        return [
            Field(self.name("v"), self.some_type(in_object), self.random.random() < 0.8)
            for _ in range(self.random.randint(1, 3))
        ]

    def stored(self, field: Field) -> str:
        observed = field.is_mutable and self.random.random() < 0.25
        observer = f" {{ didSet {{ note({field.type.digest_of('oldValue')}) }} }}"
        return f"{'var' if field.is_mutable else 'let'} {field.name}: {field.type.name}{observer * observed}"

    def add_record(self, type: Type, fields: list[Field]) -> None:
        type.leaf = f"{type.name}({', '.join(f'{field.name}: {field.type.leaf}' for field in fields)})"
        text = f"{type.name}({', '.join(f'{field.name}: {{}}' for field in fields)})"
        self.add(type, *[Operation(text, [field.type for field in fields], type)] * 2)

    # Each of these adds a type, and what can be done with it.

    def structure(self) -> Type:
        fields = self.fields(False)
        holds_closure = any(field.type.holds_closure for field in fields)
        type = Type(self.name("S"), "", digest_of_fields(fields), holds_closure, fields=list(fields))
        self.add_record(type, fields)
        members: list[Later] = [partial(self.stored, field) for field in fields]
        if (first := fields[0]).is_mutable:
            type.fields.append(Field("alias", first.type))
            accessors = f"get {{ {first.name} }} set {{ note(5); {first.name} = newValue }}"
            members.append(lambda: f"var alias: {first.type.name} {{ {accessors} }}")
        for mutates in (False, True):
            signature = self.signature()
            self.operations.append(signature.operation(type, mutates))
            members.append(partial(self.definition, "mutating " * mutates, signature, type, mutates))
        self.declare(f"struct {type.name}", members)
        return type

    def hierarchy(self) -> Type:
        # Every field's type is chosen first, so that no class can hold one of its own hierarchy.
        levels = [self.fields(True) for _ in range(self.random.randint(1, 3))]
        methods = [self.signature(), self.signature()]
        classes: list[Type] = []
        for own in levels:
            classes.append(self.subclass(self.random.choice(classes) if classes else None, own, methods))
        root = classes[0]
        for derived in classes[1:]:
            self.operations += [Operation(f"({{}} as {root.name})", [derived], root)] * 2
            self.operations.append(
                Operation(f"(({{}} as? {derived.name}) ?? {derived.leaf})", [root], derived)
            )
            root.cases.append((f"{{}} as {derived.name}", [derived]))
        return root

    def subclass(self, base: Type | None, own: list[Field], methods: list[Signature]) -> Type:
        inherited = base.fields if base else []
        type = Type(self.name("C"), "", "v.digest", is_reference=True, fields=inherited + own)
        self.add_record(type, type.fields)
        self.operations += [method.operation(type) for method in methods]
        self.operations.append(Operation("({} === {})", [type, type], BOOL))
        parameters = ", ".join(f"{field.name}: {field.type.name}" for field in type.fields)
        steps = [f"self.{field.name} = {field.name}" for field in own]
        steps.append(f"super.init({', '.join(f'{field.name}: {field.name}' for field in inherited)})")
        prefix, above = ("override ", "super.digest") if base else ("", "2")
        members: list[Later] = [partial(self.stored, field) for field in own]
        members.append(lambda: f"init({parameters}) {braced(steps)}")
        members.append(lambda: f"{prefix}var digest: Int {{ mix({above}, {digest_of_fields(own, 'self')}) }}")
        # When an object goes may differ between builds, so the order must not show.
        members.append(lambda: f"deinit {{ farewells += {type.number} }}")
        defined = [method for method in methods if not base or self.random.random() < 0.6]
        members += [partial(self.definition, prefix, method, type) for method in defined]
        self.declare(f"class {type.name}: {base.name if base else 'Counted'}", members)
        return type

    def enumeration(self) -> Type:
        type = Type(self.name("E"), ".none0", "")
        payloads = [
            [self.some_type() for _ in range(self.random.randint(0, 2))]
            for _ in range(self.random.randint(1, 4))
        ]
        type.holds_closure = any(part.holds_closure for payload in payloads for part in payload)
        self.add(type)
        payloads += [[INT, type]] if self.random.random() < 0.4 else []
        members: list[Later] = [lambda: "case none0"]
        clauses = ["case .none0: return 0"]
        for index, payload in enumerate(payloads):
            text = f".c{index}({', '.join('{}' for _ in payload)})" if payload else f".c{index}"
            type.cases.append((text, payload))
            self.operations.append(Operation(type.name + text, payload, type))
            declared = (
                f"{'indirect ' * (type in payload)}case {text[1:].format(*(part.name for part in payload))}"
            )
            members.append(partial(str, declared))
            parts = [str(index), *(part.digest_of(f"a{i}") for i, part in enumerate(payload))]
            clauses.append(f"case {text.format('let a0', 'let a1')}: return {mixed(parts)}")
        type.digest = f"switch v {braced(clauses)}"
        self.declare(f"enum {type.name}", members)
        return type

    def protocol(self) -> Type:
        name, required, defaulted, changing = (
            self.name("P"),
            self.signature(),
            self.signature(),
            self.signature(),
        )
        conformers = [
            self.random.choice([self.structure, self.hierarchy, self.enumeration])() for _ in range(2)
        ]
        holds_closure = any(each.holds_closure for each in conformers)
        type = Type(f"(any {name})", conformers[0].leaf, f"v.digest{name}", holds_closure)
        self.add(type, required.operation(type), defaulted.operation(type), changing.operation(type, True))
        requirements = [
            f"var digest{name}: Int {{ get }}",
            required.head(),
            defaulted.head(),
            f"mutating {changing.head()}",
        ]
        self.declare(f"protocol {name}", [partial(str, each) for each in requirements])
        self.declare(f"extension {name}", [partial(self.definition, "", defaulted, None)])
        self.declare(
            f"func generic{name}<T: {name}>(_ v: T) -> Int", [lambda: f"[v, v].map {{ $0.digest{name} }}[1]"]
        )
        self.declare(f"func opened{name}(_ v: {type.name}) -> Int", [lambda: f"generic{name}(v)"])
        self.operations.append(Operation(f"opened{name}({{}})", [type], INT))
        for each in conformers:
            self.operations.append(Operation(f"generic{name}({{}})", [each], INT))
            self.operations += [Operation(f"({{}} as {type.name})", [each], type)] * 2
            type.cases.append((f"{{}} as {each.name}", [each]))
            mutates = not each.is_reference
            members: list[Later] = [partial(str, f"var digest{name}: Int {{ {each.digest_of('self')} }}")]
            members.append(partial(self.definition, "", required, each))
            members.append(partial(self.definition, "mutating " * mutates, changing, each, mutates))
            members += [partial(self.definition, "", defaulted, each)] * self.random.randint(0, 1)
            self.declare(f"extension {each.name}: {name}", members)
        return type

    def optional(self) -> Type:
        wrapped = self.random.choice([type for type in self.types if not type.name.startswith("Optional")])
        type = Type(
            f"Optional<{wrapped.name}>", "nil", f"v.map(digest{wrapped.number}) ?? -1", wrapped.holds_closure
        )
        type.cases = [(".some({})", [wrapped]), (".none", [])]
        self.add(type, *[Operation(f"{type.name}.some({{}})", [wrapped], type)] * 2)
        self.operations.append(
            Operation(f"(({{}} ?? {{}}) as {wrapped.name})", [type, wrapped], wrapped, is_lazy=True)
        )
        return type

    def array(self) -> Type:
        element = self.some_type()
        digest = f"v.reduce(v.count) {{ mix($0, {element.digest_of('$1')}) }}"
        type = Type(f"[{element.name}]", f"[{element.leaf}]", digest, element.holds_closure, element=element)
        self.add(
            type,
            Operation(f"([{{}}, {{}}] as {type.name})", [element, element], type),
            Operation(f"{type.name}({{}}.reversed())", [type], type),
            Operation(f"({{}}.at({{}}) ?? {element.leaf})", [type, INT], element),
            Operation("{}.push({})", [type, element], None, mutates=True),
            Operation("_ = {}.popLast()", [type], None, mutates=True),
        )
        return type

    def dictionary(self) -> Type:
        value = self.some_type()
        digest = f"v.reduce(0) {{ $0 &+ mix($1.key, {value.digest_of('$1.value')}) }}"
        type = Type(f"[Int: {value.name}]", f"[1: {value.leaf}]", digest, value.holds_closure)
        self.add(
            type,
            Operation(f"([0: {{}}, 2: {{}}] as {type.name})", [value, value], type),
            Operation(f"{{}}[{{}} & 3, default: {value.leaf}]", [type, INT], value),
            Operation("{}[{} & 3] = .some({})", [type, INT, value], None, mutates=True),
            Operation("{}.removeValue(forKey: {} & 3)", [type, INT], None, mutates=True),
        )
        return type

    def add_generic(self, type: Type, text: str, *operations: Operation) -> Type:
        """`text` makes one from its fields."""
        type.digest = digest_of_fields(type.fields)
        type.leaf = text.format(*(field.type.leaf for field in type.fields))
        self.add(type, Operation(text, [field.type for field in type.fields], type), *operations)
        return type

    def holder(self) -> Type:
        name, value = self.random.choice(["Box", "Shared"]), self.some_type(True)
        type = Type(f"{name}<{value.name}>", "", "", False, name == "Box", [Field("value", value)])
        copying = [] if type.is_reference else [Operation("{}.holding({})", [type, value], type)]
        return self.add_generic(type, f"{type.name}({{}})", *copying)

    def pair(self) -> Type:
        is_tuple = self.random.random() < 0.5
        fields = [Field(name, self.some_type()) for name in (("0", "1") if is_tuple else ("first", "second"))]
        names = ", ".join(field.type.name for field in fields)
        name = f"({names})" if is_tuple else f"Pair<{names}>"
        type = Type(name, "", "", any(field.type.holds_closure for field in fields), fields=fields)
        text = f"(({{}}, {{}}) as {name})" if is_tuple else f"{name}(first: {{}}, second: {{}})"
        return self.add_generic(type, text)

    def either(self) -> Type:
        sides = {"first": self.some_type(), "second": self.some_type()}
        clauses = [f"case .{side}(let a): return {each.digest_of('a')}" for side, each in sides.items()]
        type = Type(
            f"Either<{', '.join(each.name for each in sides.values())}>",
            f".first({sides['first'].leaf})",
            f"switch v {braced(clauses)}",
            any(each.holds_closure for each in sides.values()),
            cases=[(f".{side}({{}})", [each]) for side, each in sides.items()],
        )
        self.add(type, *[Operation(type.name + text, payload, type) for text, payload in type.cases])
        return type

    def closure(self) -> Type:
        result = self.some_type()
        type = Type(
            self.name("F"), f"{{ _ in {result.leaf} }}", result.digest_of("v(1)"), True, result=result
        )
        self.declarations.append(lambda: f"typealias {type.name} = (Int) -> {result.name}")
        self.add(type, Operation("{}({})", [type, INT], result))
        return type


if __name__ == "__main__":
    print(Program(int(sys.argv[1])).text(), end="")
