"""This module lets compiled loops work on 16 float32 lanes at once, where numba would not.

numba vectorises only a plain innermost loop. A sum over many rows would go through memory at every row, and
a search would go entry by entry. These are LLVM's portable vectors, and compile for any processor.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

from svmdash.svm.compiled import LANES

intrinsic: Any = extending.intrinsic
"""Callers leave out an intrinsic's first argument, which its type does not say."""
_SINGLES = ir.VectorType(ir.FloatType(), LANES)
_DOUBLES = ir.VectorType(ir.DoubleType(), LANES)
_SINGLE_MATRIX = types.Array(types.float32, 2, "C", readonly=True)
_DOUBLE_MATRIX = types.Array(types.float64, 2, "C")


class _LanesType(types.Type):
    pass


_LANES_TYPE = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _SINGLES)


@intrinsic
def zero_lanes(_: Any) -> Any:
    """Return lanes that hold 0."""
    return _LANES_TYPE(), lambda *_: _SINGLES(None)


@intrinsic
def multiply_add(_: Any, total: Any, factor: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Return `total + factor * matrix[row, column : column + LANES]`, all in float32."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        total, factor, *place = values
        entries = builder.load(_pointer(context, builder, _SINGLE_MATRIX, place, _SINGLES), align=4)
        products = builder.fmul(_in_every_lane(builder, factor), entries, flags=["contract"])
        return builder.fadd(total, products, flags=["contract"])

    return total(total, types.float32, _SINGLE_MATRIX, types.intp, types.intp), generate


@intrinsic
def add_lanes(_: Any, total: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Add `total` to `matrix[row, column : column + LANES]`, which is float64."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        total, *place = values
        pointer = _pointer(context, builder, _DOUBLE_MATRIX, place, _DOUBLES)
        builder.store(
            builder.fadd(builder.load(pointer, align=8), builder.fpext(total, _DOUBLES)), pointer, 8
        )

    return types.void(total, _DOUBLE_MATRIX, types.intp, types.intp), generate


@intrinsic
def lanes_beyond(_: Any, limit: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Return an integer whose bit k says whether `matrix[row, column + k]` is further than `limit` from 0."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        limit, *place = values
        entries = builder.load(_pointer(context, builder, _SINGLE_MATRIX, place, _SINGLES), align=4)
        above = builder.fcmp_ordered(">", entries, _in_every_lane(builder, limit))
        below = builder.fcmp_ordered("<", entries, _in_every_lane(builder, builder.fneg(limit)))
        return builder.zext(builder.bitcast(builder.or_(above, below), ir.IntType(LANES)), ir.IntType(64))

    return types.int64(types.float32, _SINGLE_MATRIX, types.intp, types.intp), generate


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """Return the position of the lowest bit that is set."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), generate


def _in_every_lane(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_SINGLES(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _pointer(context: Any, builder: Any, matrix_type: Any, place: list[Any], vector_type: Any) -> Any:
    matrix, *indices = place
    array = context.make_array(matrix_type)(context, builder, matrix)
    pointer = cgutils.get_item_pointer(context, builder, matrix_type, array, indices)
    return builder.bitcast(pointer, vector_type.as_pointer())
