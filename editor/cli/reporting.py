"""Running a command, and printing its answer or its refusal."""

import io
import json
import sys

from editor.cli.arguments import parse
from editor.cli.commands import Answer
from editor.cli.streams import print_error, print_output
from model.errors import Refused, one_line


def run(arguments: list[str]) -> int:
    """Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # titles come in every script
    as_json = False
    try:
        args = parse(arguments)
        as_json = getattr(args, "json", False)
        answer: Answer = args.run(args)
    except Refused as error:
        answer = Answer({"error": str(error)}, failure=str(error))
    failure = answer.failure
    try:
        if as_json:
            print_output(json.dumps(answer.data))
        elif answer.lines:
            print_output("\n".join(map(one_line, answer.lines)))
    except Refused as error:
        failure = failure or str(error)
    if failure:
        print_error(failure)
    return 1 if failure else 0
