"""Generates seeded probes of partial specialization, overload resolution and name lookup.

A probe is one line that is both C++ and HLSL. It declares a namespace with an integer constant `result`, whose value
identifies the declaration that the compiler selected. Many probes are ill-formed, most of them by an ambiguity.
"""

import random
import re
from dataclasses import dataclass

PRELUDE = """
template <class T> struct Box { T value; };
template <class T, class U = int> struct Pair { T first; U second; };
template <class T> using BoxOfBox = Box<Box<T> >;
template <class T, class U> using Swapped = Pair<U, T>;
struct Plain { int value; };
struct Typed { int value; typedef void type; };
struct Child : Plain {};
struct BoxChild : Box<Typed> {};
template <int N> struct Tag { static const int value = N; };
template <class T> struct TagOf { static const int value = T::value; };
template <bool B, class T = void> struct EnableIf {};
template <class T> struct EnableIf<true, T> { typedef T type; };
template <class T> T declval();
"""
CPP_PRELUDE = "template <class T, int N> struct vector { T components[N]; };\n"


@dataclass(frozen=True)
class Term:
    """A type or a value: a name, or a template with `operands`."""

    name: str
    operands: tuple["Term", ...] = ()

    def is_value(self) -> bool:
        return self.name.isdigit()


@dataclass(frozen=True)
class Probe:
    kind: str
    declarations: str
    expression: str

    def format_line(self, index: int) -> str:
        line = f"namespace p{index} {{ {self.declarations} static const int result = {self.expression}; }}"
        return re.sub(r"\bk\b", f"k{index}", line)  # A compiler may report an undeclared name only once.


class PatternBuilder:
    """Generalizes types by replacing random subterms with template parameters."""

    def __init__(self, generator: "ProbeGenerator") -> None:
        self.generator = generator
        self.parameters: dict[str, Term] = {}

    def generalize(self, term: Term) -> Term:
        rng = self.generator.rng
        if rng.random() < (0.3 if term.operands else 0.7):
            return self.choose_parameter(term)
        if rng.random() < 0.04 and not term.is_value():
            return self.generator.make_type(0)
        return Term(term.name, tuple(self.generalize(operand) for operand in term.operands))

    def choose_parameter(self, term: Term) -> Term:
        """Reuses a parameter mostly where that is consistent with its first use."""
        rng = self.generator.rng
        for name, previous in self.parameters.items():
            if previous.is_value() == term.is_value() and rng.random() < (0.6 if previous == term else 0.05):
                return Term(name)
        name = f"{'N' if term.is_value() else 'T'}{len(self.parameters)}"
        self.parameters[name] = term
        return Term(name)

    def format_header(self) -> str:
        return "template <" + ", ".join(("int " if name[0] == "N" else "class ") + name
                                        for name in self.parameters) + " >"

    def choose_condition(self) -> str:
        """A dependent spelling of `void` whose substitution may fail, or the empty string."""
        rng = self.generator.rng
        names = [name for name in self.parameters if name[0] == "T"]
        if not names or rng.random() < 0.7:
            return ""
        name = rng.choice(names)
        return rng.choice([f"typename {name}::type", f"typename EnableIf<(sizeof({name}) > 4)>::type",
                           f"typename EnableIf<sizeof({name}) < 9>::type"])


class ProbeGenerator:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def make_probe(self) -> Probe:
        return self.rng.choice([self.make_specialization_probe, self.make_overload_probe, self.make_lookup_probe])()

    def make_type(self, depth: int, is_nested: bool = False) -> Term:
        """Vectors and arrays are only nested, since HLSL converts the former and C++ decays the latter."""
        choice = self.rng.random()
        if depth == 0 or choice < 0.2:
            return Term(self.rng.choice(["int", "Plain", "Typed", "Child", "BoxChild"]))
        length = Term(str(self.rng.randint(2, 3)))
        if is_nested and choice < 0.4:
            return Term(self.rng.choice(["vector", "[]"]), (Term(self.rng.choice(["int", "float"])), length))
        if choice < 0.7:
            return Term("Box", (self.make_type(depth - 1, True),))
        return Term("Pair", (self.make_type(depth - 1, True), self.make_type(depth - 1, True)))

    def format_term(self, term: Term) -> str:
        """Spells `term`, sometimes through an alias or a default argument."""
        operands = [self.format_term(operand) for operand in term.operands]
        is_abbreviated = self.rng.random() < 0.4
        if not operands:
            return term.name
        if term.name == "[]":
            return f"{operands[0]}[{operands[1]}]"
        if is_abbreviated and term.name == "Box" and term.operands[0].name == "Box":
            return f"BoxOfBox<{self.format_term(term.operands[0].operands[0])} >"
        if is_abbreviated and term.name == "Pair":
            return f"Pair<{operands[0]} >" if operands[1] == "int" else f"Swapped<{operands[1]}, {operands[0]} >"
        return f"{term.name}<{', '.join(operands)} >"

    def make_patterns(self, arguments: list[Term]) -> list[tuple[PatternBuilder, list[Term], str]]:
        """Distinct generalizations of `arguments`, each with its SFINAE condition."""
        distinct = {}
        for _ in range(self.rng.randint(2, 5)):
            builder = PatternBuilder(self)
            patterns = [builder.generalize(argument) for argument in arguments]
            condition = builder.choose_condition()
            if all(is_valid_pattern(pattern) for pattern in patterns):
                distinct[(tuple(patterns), condition)] = (builder, patterns, condition)
        return list(distinct.values())

    def make_specialization_probe(self) -> Probe:
        arguments = [self.make_type(3, True), self.make_type(1, True)]
        text = "template <class T, class U, class = void> struct S { static const int value = 0; };"
        for tag, (builder, patterns, condition) in enumerate(self.make_patterns(arguments), 1):
            if patterns == [Term("T0"), Term("T1")] and not condition:
                continue  # It would repeat the primary template.
            spelled = [self.format_term(pattern) for pattern in patterns] + ([condition] if condition else [])
            text += f" {builder.format_header()} struct S<{', '.join(spelled)} > {{ static const int value = {tag}; }};"
        return Probe("specialization", text, f"S<{', '.join(map(self.format_term, arguments))} >::value")

    def make_overload_probe(self) -> Probe:
        arguments = [self.make_type(2) for _ in range(self.rng.randint(1, 2))]
        bases = {"Child": Term("Plain"), "BoxChild": Term("Box", (Term("Typed"),))}
        targets = [bases.get(argument.name, argument) if self.rng.random() < 0.7 else argument for argument in arguments]
        text = ""
        for tag, (builder, patterns, condition) in enumerate(self.make_patterns(targets), 1):
            parameters = [self.format_term(pattern) for pattern in patterns]
            header = builder.format_header() if builder.parameters else ""
            if condition:
                header = header[:-1] + f", class = {condition} >"
            text += f" {header} Tag<{tag}> f({', '.join(parameters)});"
        call = f"f({', '.join(f'declval<{self.format_term(argument)} >()' for argument in arguments)})"
        return Probe("overload", text, f"TagOf<__decltype({call})>::value")

    def make_lookup_probe(self) -> Probe:
        """Namespaces are declared in order, and each may nominate or import from those before it."""
        declared: list[str] = []
        with_constant: list[str] = []

        def make_namespace(prefix: str, depth: int) -> str:
            name = f"n{len(declared)}"
            declared.append(prefix + name)
            text = ""
            choice = self.rng.random()
            if choice < 0.5:
                text += f" static const int k = {len(declared)};"
            elif choice < 0.65 and with_constant:
                text += f" using {self.rng.choice(with_constant)}::k;"
            if text:
                with_constant.append(prefix + name)
            for _ in range(self.rng.randint(0, 2) if depth != 0 else 0):
                text += make_namespace(f"{prefix}{name}::", depth - 1)
            for _ in range(self.rng.randint(0, 2)):
                text += f" using namespace {self.rng.choice(declared)};"
            return f" namespace {name} {{{text} }}"

        text = "".join(make_namespace("", 2) for _ in range(2))
        if self.rng.random() < 0.4:
            return Probe("lookup", text, f"{self.rng.choice(declared)}::k")
        # A template sees neither a later declaration nor its dependent base.
        path = self.rng.choice(declared)
        base = self.rng.choice(["", ": Base<T>", ": Base<int>"])
        user = (f"template <class T> struct Base {{ static const int k = 99; }}; "
                f"template <class T> struct User {base} {{ static const int value = k; }};")
        later = f"using namespace {self.rng.choice(declared)};"
        opening = "".join(f" namespace {name} {{" for name in path.split("::"))
        return Probe("lookup", f"{text}{opening} {user} {later} {'}' * (path.count('::') + 1)}",
                     f"{path}::User<float>::value")


def is_valid_pattern(term: Term) -> bool:
    """An HLSL vector has a scalar element."""
    if term.name == "vector" and term.operands[0].name in ("Plain", "Typed", "Child", "BoxChild"):
        return False
    return all(is_valid_pattern(operand) for operand in term.operands)
