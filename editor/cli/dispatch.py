"""Run a command, and print its result or why it was refused."""

import json
import sys
from pkgutil import resolve_name

from editor.cli.arguments import parse_arguments
from editor.cli.result import CommandResult
from editor.cli.streams import prepare_streams, print_error, print_output
from model.core.errors import Refused, one_line


def run_command(arguments: list[str]) -> int:
    """Parse and run a command, print its result, and return the exit status."""
    prepare_streams()
    as_json = opens_window = False
    try:
        args = parse_arguments(arguments)
        as_json, opens_window = getattr(args, "json", False), args.run.startswith("windows:")
        result: CommandResult = resolve_name(f"editor.cli.{args.run}")(args)
    except Refused as error:
        result = CommandResult({"error": str(error)}, failure=str(error))
    failure = result.failure
    try:
        if as_json:
            print_output(json.dumps(result.data))
        elif result.lines:
            print_output("\n".join(map(one_line, result.lines)))
    except Refused as error:
        failure = failure or str(error)
    if failure:
        print_error(failure)
        if sys.stderr is None and opens_window:
            resolve_name("editor.cli.windows:show_failure")(failure)
    return 1 if failure else 0
