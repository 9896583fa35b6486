"""Seeded property test of automatic bindings and locations over random shaders, variants and pipelines.

A brute-force model predicts whether the explicit slots leave a valid assignment. The cook must succeed exactly then,
and its assignment must be consistent and free of aliases. SHADERCOOK_SLOT_ROUNDS and SHADERCOOK_SLOT_SEED select
another run.
"""

import itertools
import json
import os
import random
import unittest
from collections.abc import Iterator
from dataclasses import dataclass, field

from project import ProjectTest

ROUND_COUNT = int(os.environ.get("SHADERCOOK_SLOT_ROUNDS", "100"))
FIRST_SEED = int(os.environ.get("SHADERCOOK_SLOT_SEED", "1"))
OPTIONS = ["A", "B", "C"]
# The type, the location count and the expression that reads one float.
VARYING_TYPES = [("float", 1, "{}"), ("vec4", 1, "{}.x"), ("mat2", 2, "{}[0].x")]

Values = dict[str, bool]
Guard = tuple[str, bool] | None
Node = tuple[str, str]  # The names of a shader and of one of its variables


@dataclass(frozen=True)
class Declaration:
    name: str
    guard: Guard
    explicit_slot: int | None
    is_used: bool = True
    type_index: int = 0

    def get_slots(self, first: int) -> set[int]:
        return set(range(first, first + VARYING_TYPES[self.type_index][1]))


@dataclass
class Shader:
    name: str
    is_vertex: bool
    textures: list[Declaration] = field(default_factory=list)
    varyings: list[Declaration] = field(default_factory=list)

    def get_options(self) -> list[str]:
        return sorted({item.guard[0] for item in self.textures + self.varyings if item.guard})

    def list_variants(self) -> Iterator[Values]:
        options = self.get_options()
        for values in itertools.product([False, True], repeat=len(options)):
            yield dict(zip(options, values))

    def generate_source(self) -> str:
        declarations, statements = "", ""
        for item in self.textures + self.varyings:
            if item in self.textures:
                qualifier, text, statement = "binding", "uniform sampler2D", f"sum += texture({item.name}, vec2(0)).x"
            else:
                type_name, _, expression = VARYING_TYPES[item.type_index]
                qualifier, text = "location", f"{'out' if self.is_vertex else 'in'} {type_name}"
                statement = f"{item.name} = {type_name}(1)" if self.is_vertex else f"sum += {expression}"
            layout = "" if item.explicit_slot is None else f"layout({qualifier} = {item.explicit_slot}) "
            guard = f"#if{'def' if item.guard[1] else 'ndef'} {item.guard[0]}\n" if item.guard else "#if 1\n"
            declarations += f"{guard}{layout}{text} {item.name};\n#endif\n"
            statements += f"{guard}{statement.format(item.name)};\n#endif\n" if item.is_used else ""
        result, output = ("gl_Position", "") if self.is_vertex else ("color", "layout(location = 0) out vec4 color;\n")
        return (f"#version 450\n{declarations}{output}"
                f"void main() {{\nfloat sum = 0;\n{statements}{result} = vec4(sum);\n}}\n")


def select_declared(declarations: list[Declaration], values: Values) -> list[Declaration]:
    return [item for item in declarations if item.guard is None or values[item.guard[0]] == item.guard[1]]


class RandomProject:
    def __init__(self, seed: int) -> None:
        self.generator = random.Random(seed)
        self.explicit_probability = self.generator.choice([0.0, 0.2, 0.35, 0.5])
        vertex = [Shader(f"v{index}", True) for index in range(self.generator.randint(1, 3))]
        fragment = [Shader(f"f{index}", False) for index in range(self.generator.randint(1, 4))]
        self.shaders = vertex + fragment
        pairs = list(itertools.product(vertex, fragment))
        self.pipelines = self.generator.sample(pairs, self.generator.randint(1, min(len(pairs), 5)))
        for shader in self.shaders:
            self.add_textures(shader)
        self.explicit_probability = self.generator.choice([0.0, 0.0, 0.1, 0.3])
        pool = [Declaration(f"x{index}", self.choose_guard(), self.generator.randrange(10), True,
                            self.generator.randrange(len(VARYING_TYPES))) for index in range(7)]
        for shader in fragment + vertex:
            read = {item.name for producer, consumer in self.pipelines if producer is shader
                    for item in consumer.varyings}
            self.add_varyings(shader, [item for item in pool if item.name in read or self.generator.random() < 0.3])

    def choose_guard(self) -> Guard:
        return self.generator.choice([None, (self.generator.choice(OPTIONS), self.generator.random() < 0.5)])

    def chooses_explicit(self) -> bool:
        return self.generator.random() < self.explicit_probability

    def add_textures(self, shader: Shader) -> None:
        """A name may be explicit in some variants and automatic in the others."""
        bindings = self.generator.sample(range(4), 4)
        max_count = self.generator.choice([0, 1, 3]) if shader.is_vertex else 4
        for index in self.generator.sample(range(5), self.generator.randint(0, max_count)):
            name, guard, is_used = f"t{index}", self.choose_guard(), self.generator.random() < 0.8
            binding = bindings.pop() if self.chooses_explicit() else None
            shader.textures.append(Declaration(name, guard, binding, is_used))
            if guard and self.generator.random() < 0.4:
                shader.textures.append(Declaration(name, (guard[0], not guard[1]), None, is_used))

    def add_varyings(self, shader: Shader, chosen: list[Declaration]) -> None:
        occupied: set[int] = set()
        for item in self.generator.sample(chosen, len(chosen)):
            slots = item.get_slots(item.explicit_slot or 0)
            if self.chooses_explicit() and not slots & occupied:
                occupied |= slots
                shader.varyings.append(item)
            else:
                shader.varyings.append(Declaration(item.name, item.guard, None, True, item.type_index))

    def generate_manifest(self) -> str:
        text = "warnings.disable = ['device-limit']\n"
        for shader in self.shaders:
            text += f"[shader.{shader.name}]\nsources = '{shader.name}.{'vert' if shader.is_vertex else 'frag'}'\n"
            text += "".join(f"options.{option} = [false, true]\n" for option in shader.get_options())
        for index, (producer, consumer) in enumerate(self.pipelines):
            text += f"[pipeline.p{index}]\nstages = ['{producer.name}', '{consumer.name}']\n"
        return text

    def list_pairings(self) -> Iterator[list[tuple[Shader, Values]]]:
        """Yields each variant alone, then each pair of variants that a pipeline runs together."""
        for shader in self.shaders:
            for values in shader.list_variants():
                yield [(shader, values)]
        for producer, consumer in self.pipelines:
            for first, second in itertools.product(producer.list_variants(), consumer.list_variants()):
                if all(second.get(option, value) == value for option, value in first.items()):
                    yield [(producer, first), (consumer, second)]

    def propagate_explicit_slots(self, kind: str) -> dict[Node, set[int]]:
        """Returns the slots that each automatic variable must have, by iterating to a fixed point."""
        required: dict[Node, set[int]] = {(shader.name, item.name): set() for shader in self.shaders
                                          for item in getattr(shader, kind) if item.explicit_slot is None}
        scopes: list[tuple[Shader, ...]] = [*self.pipelines, *((shader,) for shader in self.shaders)]
        for _, scope in itertools.product(self.shaders, scopes):
            for target, source in itertools.product(scope, scope):
                for item in getattr(source, kind):
                    if (target.name, item.name) in required:
                        required[target.name, item.name] |= (
                            required[source.name, item.name] if item.explicit_slot is None else {item.explicit_slot})
        return required

    def is_satisfiable(self) -> bool:
        for kind in ("textures", "varyings"):
            required = self.propagate_explicit_slots(kind)
            if any(len(slots) > 1 for slots in required.values()):
                return False
            for pairing in self.list_pairings():
                fixed = [(item, item.get_slots(first)) for shader, values in pairing
                         for item in select_declared(getattr(shader, kind), values) if item.is_used
                         for first in (required[shader.name, item.name] if item.explicit_slot is None
                                       else {item.explicit_slot})]
                for (first_item, first_slots), (second_item, second_slots) in itertools.combinations(fixed, 2):
                    is_automatic = None in (first_item.explicit_slot, second_item.explicit_slot)
                    if is_automatic and first_item.name != second_item.name and first_slots & second_slots:
                        return False
        return True


class SlotPropertiesTest(ProjectTest):
    def test_the_cook_succeeds_exactly_when_a_valid_assignment_exists(self) -> None:
        success_count = 0
        for seed in range(FIRST_SEED, FIRST_SEED + ROUND_COUNT):
            with self.subTest(seed=seed):
                project = RandomProject(seed)
                for shader in project.shaders:
                    extension = "vert" if shader.is_vertex else "frag"
                    self.write(f"{seed}/{shader.name}.{extension}", shader.generate_source())
                self.write(f"{seed}/game.toml", project.generate_manifest())
                is_satisfiable = project.is_satisfiable()
                output = self.tool("cook", f"{seed}/game.toml", "-o", str(seed), "--config", "debug",
                                   status=0 if is_satisfiable else 1)
                if is_satisfiable:
                    success_count += 1
                    self.check_assignment(project, f"{seed}/game.spvpack")
                else:
                    self.assertRegex(output, "error: .*(cannot match both|there it aliases|there it overlaps)")
        self.assertGreater(success_count, ROUND_COUNT // 3)

    def check_assignment(self, project: RandomProject, archive: str) -> None:
        slots_of_variant = {
            (entry["shader"], frozenset(entry["options"].items())):
            {variable["name"]: variable.get("binding", variable.get("location"))
             for kind in ("descriptors", "inputs", "outputs") for variable in entry["reflection"][kind]}
            for entry in json.loads(self.tool("list", archive, "--json", "--reflection"))}
        automatic_slots: dict[Node, int] = {}
        for kind, pairing in itertools.product(("textures", "varyings"), project.list_pairings()):
            assigned = []
            for shader, values in pairing:
                for item in select_declared(getattr(shader, kind), values):
                    slot = slots_of_variant[shader.name, frozenset(values.items())][item.name]
                    assigned.append((item, slot))
                    if item.explicit_slot is not None:
                        self.assertEqual(slot, item.explicit_slot)
                    elif kind == "textures" or len(pairing) == 2:
                        self.assertEqual(slot, automatic_slots.setdefault((shader.name, item.name), slot))
            for (first, first_slot), (second, second_slot) in itertools.combinations(assigned, 2):
                if first.explicit_slot is not None and second.explicit_slot is not None:
                    continue
                if first.name == second.name:
                    self.assertEqual(first_slot, second_slot, first.name)
                elif first.is_used and second.is_used:
                    self.assertFalse(first.get_slots(first_slot) & second.get_slots(second_slot), (first, second))


if __name__ == "__main__":
    unittest.main()
