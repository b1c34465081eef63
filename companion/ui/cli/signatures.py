"""Adding parameters to a command's function, from which Typer makes its options."""

from collections.abc import Callable
from functools import update_wrapper
from inspect import Parameter, signature
from typing import Any

CliFunction = Callable[..., None]


def keyword(name: str, annotation: Any, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def with_parameters(
    wrapper: CliFunction, command: CliFunction, added: list[Parameter], removed: tuple[str, ...]
) -> CliFunction:
    """Make `wrapper` look to Typer like `command`, with some parameters added and removed."""
    own = signature(command)
    parameters = [*(p for p in own.parameters.values() if p.name not in removed), *added]
    update_wrapper(wrapper, command)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(wrapper)["__signature__"] = own.replace(parameters=parameters)
    return wrapper
