"""Runs one script again and again, each time in a fork of an interpreter that has started already.

Its arguments are the script, and the files that hold a run's input and output. A request is the
script's arguments, each ended by a NUL, and then a line end. A reply is a line of JSON.
"""

from __future__ import annotations

import _ast
import _thread
import atexit
import builtins
import gc
import os
import sys
import time

# Importing these leaves nothing that two runs could share. A fork seeds `random` anew.
PRELOADABLE = """__future__ argparse array bisect cmath collections copy dataclasses datetime decimal
    enum fractions functools graphlib heapq itertools json math operator pathlib queue random re
    statistics string threading typing"""


def preload(source: bytes) -> None:
    """Imports only what the script itself does, so that it finds no module that it has forgotten."""
    tree = compile(source, "", "exec", _ast.PyCF_ONLY_AST)
    known = set(sys.modules)
    for statement in getattr(tree, "body", []):
        names = []
        if isinstance(statement, _ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom):
            names = [statement.module or ""]
        for name in set(names).intersection(PRELOADABLE.split()):
            __import__(name)
    library = os.path.dirname(os.__file__)
    for name in set(sys.modules) - known:
        if not (getattr(sys.modules[name], "__file__", None) or library).startswith(library):
            sys.exit("a module of the user's hides one of the library's")


def serve(requests: int, replies: int, input_path: str, output_path: str) -> list[str]:
    """Returns only in a fork, with the arguments for the script."""
    folder = os.getcwd()
    output_file = os.open(output_path, os.O_WRONLY)
    errors = os.open(output_path + ".errors", os.O_WRONLY | os.O_CREAT)
    start_seconds = time.process_time()
    # A collection would touch every object, and so copy its page into the fork.
    getattr(gc, "freeze", gc.collect)()
    os.write(replies, b"\n")
    while request := os.read(requests, 1 << 16):
        os.lseek(errors, 0, os.SEEK_SET)
        output, their_output = os.pipe()
        child = os.fork()
        if child == 0:
            os.chdir(folder)
            streams = [os.open(input_path, os.O_RDONLY), their_output, errors]
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
            for file in requests, replies, output_file, output, *streams:
                os.close(file)
            return os.fsdecode(request).split("\0")[:-1]
        os.close(their_output)
        length = 0
        while piece := os.read(output, 1 << 16):
            length += os.pwrite(output_file, piece, length)
        os.close(output)
        os.ftruncate(output_file, length)
        _, status, usage = os.wait4(child, 0)
        seconds = start_seconds + usage.ru_utime + usage.ru_stime
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        error_length = os.lseek(errors, 0, os.SEEK_CUR)
        os.write(replies, b"[%d, %f, %d, %d]\n" % (status, seconds, peak_bytes, error_length))
    sys.exit()


def leave_quickly(exit_code: int) -> None:
    """Does the part of the interpreter's own ending that can print. The rest takes longer than a run."""
    atexit._run_exitfuncs()
    sys.stdout.flush()
    del sys.modules["__main__"]
    gc.collect()
    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        if stream:
            stream.flush()
    os._exit(exit_code)


def main(script: str, input_path: str, output_path: str) -> None:
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    with open(script, "rb") as file:
        source = file.read()
    code = compile(source, os.path.abspath(script), "exec", dont_inherit=True)
    preload(source)

    sys.argv = [script, *serve(requests, replies, input_path, output_path)]
    module_count = len(sys.modules)
    sys.modules["__main__"] = type(sys)("__main__")
    vars(sys.modules["__main__"]).update(__file__=code.co_filename, __builtins__=builtins)
    exit_code = 0
    try:
        exec(code, vars(sys.modules["__main__"]))  # noqa: S102
    except SystemExit as leaving:
        if not isinstance(leaving.code, (int, type(None))):
            raise
        exit_code = leaving.code or 0
    # Threads and other modules may have more to print.
    if len(sys.modules) == module_count and not _thread._count():
        leave_quickly(exit_code)
    sys.exit(exit_code)


# The script takes the place of this module, which must live on.
SERVER = sys.modules["__main__"]
main(*sys.argv[1:])
