"""Single instructions of the processor, which Python has no operators for.

They can be called only from compiled functions. Each is a short piece of LLVM's own language,
which is what Numba turns Python into.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import binding, ir
from numba import config, int64
from numba.core import cgutils
from numba.extending import intrinsic

from chagok.engine.compiled import compiled

_WORD, _NO = ir.IntType(64), ir.Constant(ir.IntType(1), False)


def _of_one_word(build: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def instruction(context: Any, word: Any) -> Any:
        return int64(int64), lambda _, builder, __, words: build(builder, words[0])

    return cast(Callable[[int], int], intrinsic(instruction))


def _of_two_words(name: str) -> Callable[[int, int], int]:
    def build(context: Any, builder: Any, signature: Any, words: Any) -> Any:
        kind = ir.FunctionType(_WORD, [_WORD, _WORD])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), words)

    def instruction(context: Any, word: Any, mask: Any) -> Any:
        return int64(int64, int64), build

    return cast(Callable[[int, int], int], intrinsic(instruction))


count = _of_one_word(lambda builder, word: builder.ctpop(word))  # how many bits are 1
lowest = _of_one_word(lambda builder, word: builder.cttz(word, _NO))  # the number of the lowest 1
_zeros_on_top = _of_one_word(lambda builder, word: builder.ctlz(word, _NO))


@compiled
def length(word: int) -> int:
    """As Python's `int.bit_length`."""
    return 64 - _zeros_on_top(word)


def _has_quick_pext() -> bool:
    """Arm and old x86 processors lack it, and AMD's were very slow at it before Zen 3."""
    if config.CPU_NAME:  # the user has asked Numba to compile for some other processor
        return False
    slow = binding.get_host_cpu_name() in ("bdver4", "znver1", "znver2")
    return bool(binding.get_host_cpu_features().get("bmi2")) and not slow


HAS_PEXT = _has_quick_pext()
pext = _of_two_words("llvm.x86.bmi.pext.64")  # the bits under a mask, packed together
pdep = _of_two_words("llvm.x86.bmi.pdep.64")  # the reverse: packed bits, laid out under a mask
