"""Passes if a Java program prints and returns the same on tenure, under each collector, as on the JDK's own VM."""
import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from java_program import JavaProgram, collector_flags, jdk_home

# HotSpot skips the flags that only tenure has, and keeps the stack traces that its compiler would drop.
HOTSPOT_FLAGS = ["-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions", "-XX:-OmitStackTraceInFastThrow"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenure", type=Path)
    parser.add_argument("source", type=Path)
    parser.add_argument("--also", action="append", default=[], metavar="FLAGS", help="one more run, with these flags")
    args = parser.parse_args()

    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        program = JavaProgram(args.source, Path(folder))
        expected = program.run([str(jdk_home() / "bin/java"), *HOTSPOT_FLAGS])
        if expected.status is None or not expected.stdout:
            sys.exit(f"On HotSpot the program prints nothing or never ends, so it tests nothing.\n{expected.stderr}")
        for flags in collector_flags(args.tenure) + args.also:
            outcome = program.run([str(args.tenure.resolve()), *shlex.split(flags)])
            difference = outcome.difference_from(expected)
            print(f"{shlex.join([*shlex.split(flags), *program.flags])}: {difference or 'same as HotSpot'}")
            if difference:
                print(outcome.stderr)
                failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
