"""Ends Python with an exit code that tells what kind of exception nobody caught."""

import os
import sys

# This file hides the installation's own, which may set its paths.
sys.gridrace_hook = sys.modules.pop(__name__)
sys.path.remove(os.path.dirname(__file__))
try:
    __import__(__name__)
except ImportError:
    sys.modules[__name__] = sys.gridrace_hook


def leave(kind, error, trace):
    sys.__excepthook__(kind, error, trace)
    sys.stdout.flush()
    sys.stderr.flush()
    lacks_file = getattr(error, "errno", None) == 2
    if lacks_file or isinstance(error, (ImportError, NameError, SyntaxError, ZeroDivisionError)):
        os._exit(231)
    os._exit(232 if isinstance(error, AssertionError) else 233)


sys.excepthook = leave
