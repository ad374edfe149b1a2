"""The ids of models and units, as types that the type check keeps apart.

The engine and saves hold both as plain strings. They are converted where an answer or a click comes in.
"""

from typing import NewType

ModelId = NewType("ModelId", str)
UnitId = NewType("UnitId", str)

NO_UNIT = UnitId("")
"""Stands where a unit's id could be and there is none, as in `Turn.active`."""
