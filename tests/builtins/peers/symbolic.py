"""Symbolic evaluation of straight-line SPIR-V, so that two compilers' modules compare whatever their ids.

Local variables, composite moves and integer signedness are evaluated away. What remains is the list of side effects,
with each operand written as a term over constants and global variables.
"""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

Value: TypeAlias = "str | list[Value]"

SIDE_EFFECT = re.compile(r"Op(Atomic|ImageWrite|ControlBarrier|MemoryBarrier|RayQuery(?!Get)|Kill|Demote|Terminate)")
SAME_AS_OPERAND = {"OpBitcast", "OpCopyObject", "OpCopyLogical"}


@dataclass
class Pointer:
    variable: str
    indices: list[str] = field(default_factory=list)


def format_value(value: Value) -> str:
    return value if isinstance(value, str) else "{" + " ".join(map(format_value, value)) + "}"


def list_components(scalars_and_vectors: list[Value]) -> list[Value]:
    components: list[Value] = []
    for value in scalars_and_vectors:
        components.extend(value if isinstance(value, list) else [value])
    return components


def get_element(value: Value, indices: list[str]) -> Value:
    for index in indices:
        value = value[int(index)] if isinstance(value, list) and index.isdigit() else f"{format_value(value)}[{index}]"
    return value


def replace_element(value: Value, indices: list[str], element: Value) -> Value:
    if not indices:
        return element
    result = list[Value](value)
    result[int(indices[0])] = replace_element(result[int(indices[0])], indices[1:], element)
    return result


class Evaluator:
    def __init__(self, disassembly: str) -> None:
        self.side_effects: list[str] = []
        self._names: dict[str, str] = {}
        self._no_contraction: set[str] = set()
        self._types: dict[str, list[str]] = {}
        self._values: dict[str, Value] = {}
        self._pointers: dict[str, Pointer] = {}
        self._locals: dict[str, Value] = {}
        for line in disassembly.splitlines():
            words = line.split()
            if len(words) > 2 and words[1] == "=":
                self._evaluate_definition(words[0], words[2], words[3:])
            elif words:
                self._evaluate_statement(words[0], words[1:])

    def _format_operands(self, operands: list[str]) -> str:
        return ", ".join(self._format_pointer(self._pointers[operand]) if operand in self._pointers
                         else format_value(self._values.get(operand, operand)) for operand in operands)

    def _format_pointer(self, pointer: Pointer) -> str:
        return self._names.get(pointer.variable, pointer.variable) + "".join(f"[{i}]" for i in pointer.indices)

    def _format_type(self, type_id: str) -> str:
        opcode, *operands = self._types[type_id]
        return opcode[6:].lower() + operands[0] if opcode in ("OpTypeInt", "OpTypeFloat") else ""

    def _expand(self, term: str, type_id: str, *, is_splat: bool = False) -> Value:
        """Returns the elements of `term`, a value of the type `type_id`."""
        opcode, *operands = self._types[type_id]
        if opcode in ("OpTypeVector", "OpTypeMatrix"):
            operands = [operands[0]] * int(operands[1])
        elif opcode == "OpTypeArray":
            operands = [operands[0]] * int(str(self._values[operands[1]]))
        elif opcode != "OpTypeStruct":
            return term if is_splat else f"{term}:{self._format_type(type_id)}".rstrip(":")
        return [self._expand(term if is_splat else f"{term}.{index}", element, is_splat=is_splat)
                for index, element in enumerate(operands)]

    def _evaluate_statement(self, opcode: str, operands: list[str]) -> None:
        if opcode == "OpName":
            self._names[operands[0]] = operands[1].strip('"')
        elif opcode == "OpDecorate" and operands[1] == "NoContraction":
            self._no_contraction.add(operands[0])
        elif opcode == "OpDecorate" and operands[1] == "BuiltIn":
            self._names[operands[0]] = operands[2]
        elif opcode == "OpStore" and (pointer := self._pointers[operands[0]]).variable in self._locals:
            self._locals[pointer.variable] = replace_element(self._locals[pointer.variable], pointer.indices,
                                                             self._values[operands[1]])
        elif opcode == "OpStore" or SIDE_EFFECT.match(opcode):
            self.side_effects.append(f"{opcode}({self._format_operands(operands)})")

    def _evaluate_definition(self, result: str, opcode: str, operands: list[str]) -> None:
        if opcode.startswith("OpType"):
            self._types[result] = [opcode, *operands]
        elif opcode == "OpExtInstImport":
            self._values[result] = "ext"
        elif opcode == "OpVariable":
            self._pointers[result] = Pointer(result)
            pointee = self._types[operands[0]][2]
            if operands[1] == "Function" and self._types[pointee][0] != "OpTypeRayQueryKHR":
                self._locals[result] = self._values[operands[2]] if operands[2:] else self._expand("undefined", pointee)
        elif opcode == "OpAccessChain":
            base = self._pointers[operands[1]]
            indices = [format_value(self._values[index]) for index in operands[2:]]
            self._pointers[result] = Pointer(base.variable, base.indices + indices)
        elif operands and operands[0] in self._types and opcode != "OpFunction":
            self._values[result] = self._evaluate_value(result, opcode, operands[0], operands[1:])

    def _evaluate_value(self, result: str, opcode: str, type_id: str, operands: list[str]) -> Value:
        values = [self._values.get(operand, operand) for operand in operands]
        if opcode == "OpConstant":
            is_integer = self._types[type_id][0] == "OpTypeInt"
            return str(int(operands[0]) % (1 << int(self._types[type_id][1]))) if is_integer else operands[0]
        if opcode in ("OpConstantTrue", "OpConstantFalse", "OpConstantNull"):
            return self._expand("1" if opcode == "OpConstantTrue" else "0", type_id, is_splat=True)
        if opcode in ("OpConstantComposite", "OpCompositeConstruct"):
            if self._types[type_id][0] != "OpTypeVector":
                return values
            return list_components(values)
        if opcode == "OpCompositeExtract":
            return get_element(values[0], operands[1:])
        if opcode == "OpCompositeInsert":
            return replace_element(values[1], operands[2:], values[0])
        if opcode == "OpVectorShuffle":
            return [list_components(values[:2])[int(index)] for index in operands[2:]]
        if opcode in SAME_AS_OPERAND:
            return values[0]
        if opcode == "OpLoad":
            pointer = self._pointers[operands[0]]
            if pointer.variable in self._locals:
                return get_element(self._locals[pointer.variable], pointer.indices)
            return self._expand(self._format_pointer(pointer), type_id)
        term = f"{opcode}{'!' if result in self._no_contraction else ''}({self._format_operands(operands)})"
        if SIDE_EFFECT.match(opcode):
            self.side_effects.append(term)
        return self._expand(term, type_id)
