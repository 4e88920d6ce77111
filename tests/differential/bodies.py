"""Random expressions and statements over the types and operations of a program."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from model import BOOL, INT, Operation, Type, Variable


@dataclass(frozen=True)
class Scope:
    variables: tuple[Variable, ...]
    result: Type
    throws: bool
    can_return: bool = True
    in_loop: bool = False
    nesting: int = 0

    def inner(self, *added: Variable) -> "Scope":
        return replace(self, variables=self.variables + added, nesting=self.nesting + 1)


@dataclass
class Place:
    text: str
    type: Type
    is_mutable: bool
    #: Nothing else can reach it during a call.
    is_exclusive: bool


def places_within(place: Place, levels: int) -> Iterator[Place]:
    yield place
    for field in place.type.fields if levels else []:
        shared = place.type.is_reference
        mutable = field.is_mutable and (shared or place.is_mutable)
        part = Place(f"{place.text}.{field.name}", field.type, mutable, place.is_exclusive and not shared)
        yield from places_within(part, levels - 1)


def places_in(scope: Scope) -> list[Place]:
    roots = (Place(v.name, v.type, v.is_mutable, not v.is_capturable) for v in scope.variables)
    return [place for root in roots for place in places_within(root, 2)]


def braced(lines: list[str]) -> str:
    return "{\n" + "".join(f"  {line}\n" for text in lines for line in text.split("\n")) + "}"


class Bodies:
    def __init__(self, random: Random, types: list[Type], operations: list[Operation]) -> None:
        self.random, self.types, self.operations = random, types, operations
        self.numbers = count()

    def fresh(self, type: Type) -> Variable:
        return Variable(f"x{next(self.numbers)}", type)

    def function(self, variables: list[Variable], result: Type, throws: bool, size: int) -> str:
        scope = Scope(tuple(variables), result, throws)
        start = [f"guard enter() else {{ return {result.leaf} }}", "defer { depth -= 1 }"]
        return braced(start + self.returning(scope, size))

    def returning(self, scope: Scope, size: int) -> list[str]:
        lines, scope = self.statements(scope, size)
        return [*lines, f"return {self.value(scope, scope.result)}"]

    # Expressions

    def value(self, scope: Scope, type: Type, depth: int = 2) -> str:
        places = [place for place in places_in(scope) if place.type is type]
        if places and (depth == 0 or self.random.random() < 0.4):
            return self.random.choice(places).text
        if depth == 0:
            return str(self.random.randrange(40)) if type is INT else type.leaf
        if type.result and scope.nesting < 3 and self.random.random() < 0.6:
            return self.closure(scope, INT, type.result, escapes=True)
        if scope.nesting < 2 and self.random.random() < 0.05:
            argument = self.random.choice([each for each in self.types if not each.result])
            return f"call({self.value(scope, argument, 0)}, {self.closure(scope, argument, type, False)})"
        makers = [each for each in self.operations if each.result is type and not each.mutates]
        return self.apply(scope, self.random.choice(makers), [], depth - 1)

    def apply(self, scope: Scope, operation: Operation, given: list[str], depth: int) -> str:
        inner = replace(scope, throws=scope.throws and not operation.is_lazy)
        operands = [self.value(inner, type, depth) for type in operation.operands[len(given) :]]
        text = operation.text.format(*given, *operands)
        if not operation.throws:
            return text
        assert operation.result
        return f"(try {text})" if scope.throws else f"((try? {text}) ?? {operation.result.leaf})"

    def closure(self, scope: Scope, parameter: Type, result: Type, escapes: bool) -> str:
        argument = self.fresh(parameter)
        visible = [variable for variable in scope.variables if variable.is_capturable or not escapes]
        inner = Scope((*visible, argument), result, False, nesting=scope.nesting + 2)
        head = f"{{ ({argument.name}: {parameter.name}) -> {result.name} in"
        return head + braced(self.returning(inner, self.random.randrange(3)))[1:]

    # Statements

    def statements(self, scope: Scope, size: int) -> tuple[list[str], Scope]:
        simple: list[Callable[[Scope], str]] = [self.assign, self.mutate, self.mutate, self.observe]
        nested = [self.branch, self.loop, self.switch, self.attempt, self.leave, self.deferred]
        nested += [self.fill, self.fill, self.weaken, self.repeat]
        lines = []
        for _ in range(size):
            if self.random.random() < 0.3:
                line, scope = self.declare(scope)
                lines.append(line)
            else:
                lines.append(self.random.choice(simple + nested if scope.nesting < 3 else simple)(scope))
        return lines, scope

    def block(self, scope: Scope, *last: str) -> str:
        return braced([*self.statements(scope, self.random.randint(1, 3))[0], *last])

    def declare(self, scope: Scope) -> tuple[str, Scope]:
        variable = self.fresh(self.random.choice(self.types))
        type = variable.type
        variable.is_mutable = self.random.random() < 0.7
        variable.is_capturable = not variable.is_mutable or (
            not type.holds_closure and self.random.random() < 0.3
        )
        text = f"{'var' if variable.is_mutable else 'let'} {variable.name}: {type.name}"
        if self.random.random() < 0.85:
            text += f" = {self.value(scope, type)}"
        else:
            first, second = (braced([f"{variable.name} = {self.value(scope, type)}"]) for _ in range(2))
            text += f"\nif {self.condition(scope)} {first} else {second}"
        return text, replace(scope, variables=(*scope.variables, variable))

    def condition(self, scope: Scope) -> str:
        return f"({self.value(scope, BOOL)})"

    def observe(self, scope: Scope) -> str:
        if not scope.variables:
            return f"note({self.value(scope, INT)})"
        variable = self.random.choice(scope.variables)
        return f"note({variable.type.digest_of(variable.name)})"

    def assign(self, scope: Scope) -> str:
        places = [place for place in places_in(scope) if place.is_mutable]
        if not places:
            return self.observe(scope)
        place = self.random.choice(places)
        value = self.value(scope, place.type)
        return f"{place.text} = {value}" if value != place.text else self.observe(scope)

    def mutate(self, scope: Scope) -> str:
        choices = [
            (operation, place)
            for place in places_in(scope)
            for operation in self.operations
            if place.is_mutable and operation.mutates and operation.operands[0] is place.type
            if place.is_exclusive or not operation.result
        ]
        if not choices:
            return self.observe(scope)
        operation, place = self.random.choice(choices)
        text = self.apply(scope, operation, [place.text], 1)
        return f"note({operation.result.digest_of(text)})" if operation.result else text

    def branch(self, scope: Scope) -> str:
        otherwise = f" else {self.block(scope.inner())}" if self.random.random() < 0.5 else ""
        return f"if {self.condition(scope)} {self.block(scope.inner())}{otherwise}"

    def loop(self, scope: Scope) -> str:
        arrays = [(place.text, place.type.element) for place in places_in(scope) if place.type.element]
        sequence, element = self.random.choice([*arrays, (f"0..<{self.random.randint(0, 4)}", INT)])
        variable = self.fresh(element)
        return f"for {variable.name} in {sequence} {self.block(replace(scope.inner(variable), in_loop=True))}"

    def fill(self, scope: Scope) -> str:
        """Changes an array's elements in place, in a loop whose other statements may copy or replace it."""
        arrays = [place for place in places_in(scope) if place.type.element and place.is_mutable]
        if not arrays:
            return self.mutate(scope)
        array, index = self.random.choice(arrays), self.fresh(INT)
        assert array.type.element
        whole = Place(f"{array.text}[{index.name}]", array.type.element, True, False)
        target = self.random.choice([place for place in places_within(whole, 1) if place.is_mutable])
        inner, value = replace(scope.inner(index), in_loop=True), self.fresh(target.type)
        steps = [
            f"let {value.name}: {target.type.name} = {self.value(inner, target.type)}",
            f"if {index.name} < {array.text}.count {{ {target.text} = {value.name} }}",
        ]
        return (
            f"for {index.name} in 0..<4 {self.block(inner, *steps)}\nnote({array.type.digest_of(array.text)})"
        )

    def weaken(self, scope: Scope) -> str:
        objects = [place for place in places_in(scope) if place.type.is_reference]
        if not objects:
            return self.observe(scope)
        place = self.random.choice(objects)
        strong, weak = self.fresh(place.type).name, self.fresh(place.type).name
        seen = f"note(withExtendedLifetime({strong}) {{ {weak}.map(digest{place.type.number}) ?? -1 }})"
        lines = [f"let {strong} = {place.text}", f"weak var {weak} = {strong}"]
        return "do " + braced([*lines, f"do {self.block(scope.inner(), seen)}"])

    def repeat(self, scope: Scope) -> str:
        counter = self.fresh(INT).name
        body = self.block(replace(scope.inner(), in_loop=True))
        condition = self.condition(replace(scope, throws=False))
        return f"var {counter} = 0\nwhile exchange(&{counter}, {counter} + 1) < 3 && {condition} {body}"

    def switch(self, scope: Scope) -> str:
        type = self.random.choice([type for type in self.types if type.cases])
        lines = []
        for pattern, bound in self.random.sample(type.cases, self.random.randint(1, min(3, len(type.cases)))):
            variables = [self.fresh(each) for each in bound]
            inner = scope.inner(*variables)
            guard = f" where {self.condition(inner)}" if self.random.random() < 0.3 else ""
            names = (f"let {variable.name}" for variable in variables)
            lines.append(f"case {pattern.format(*names)}{guard}: do {self.block(inner)}")
        return f"switch ({self.value(scope, type, 1)}) as {type.name} {braced([*lines, 'default: note(3)'])}"

    def attempt(self, scope: Scope) -> str:
        code = self.fresh(INT)
        throwing = replace(scope.inner(), throws=True)
        body = self.block(throwing, f"if {self.condition(throwing)} {{ {self.throw(throwing)} }}")
        coded = f"catch Failure.coded(let {code.name}) {self.block(scope.inner(code))}"
        return f"do {body} {coded} catch {self.block(scope.inner())}"

    def throw(self, scope: Scope) -> str:
        error = self.random.choice(["plain", f"coded({self.value(scope, INT, 0)})", "holding(Counted())"])
        return f"throw Failure.{error}"

    def leave(self, scope: Scope) -> str:
        exits = [f"return {self.value(scope, scope.result, 1)}"] if scope.can_return else []
        exits += [self.throw(scope)] if scope.throws else []
        exits += ["break", "continue"] if scope.in_loop else []
        if not exits:
            return self.observe(scope)
        return (
            f"guard {self.condition(scope)} || checksum & 3 != 0 else {braced([self.random.choice(exits)])}"
        )

    def deferred(self, scope: Scope) -> str:
        return f"defer {self.block(replace(scope.inner(), throws=False, can_return=False, in_loop=False))}"
