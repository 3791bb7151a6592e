"""This module gives compiled loops a value of 16 float32 lanes, which stays in the processor's registers.

numba vectorises only the innermost loop, so a sum over many rows would go through memory at every row.
These are LLVM's portable vectors, and compile for any processor.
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
        first_lane = builder.insert_element(_SINGLES(None), factor, ir.IntType(32)(0))
        factors = builder.shuffle_vector(first_lane, first_lane, ir.VectorType(ir.IntType(32), LANES)(None))
        return builder.fadd(total, builder.fmul(factors, entries, flags=["contract"]), flags=["contract"])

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


def _pointer(context: Any, builder: Any, matrix_type: Any, place: list[Any], vector_type: Any) -> Any:
    matrix, *indices = place
    array = context.make_array(matrix_type)(context, builder, matrix)
    pointer = cgutils.get_item_pointer(context, builder, matrix_type, array, indices)
    return builder.bitcast(pointer, vector_type.as_pointer())
