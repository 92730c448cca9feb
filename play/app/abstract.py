"""`@abstractmethod` for Qt's classes, whose metaclass cannot be combined with `ABCMeta`."""

from functools import cache
from typing import Any, Self


class Abstract:
    """A mixin that, like `ABC`, refuses to instantiate a class that has abstract methods.

    List it before the Qt base class.
    """

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        kind: type = cls
        if missing := ", ".join(_abstract_methods(kind)):
            raise TypeError(f"{cls.__name__} is abstract: it does not implement {missing}")
        return super().__new__(cls)


@cache
def _abstract_methods(kind: type) -> list[str]:
    members = {name: each for base in reversed(kind.__mro__) for name, each in vars(base).items()}
    return sorted(n for n, each in members.items() if getattr(each, "__isabstractmethod__", False))
