"""Chagok: falling-piece puzzle games on one deterministic engine.

`chagok.api` is the public interface. Every other module is private and may change.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
