"""The entry point. It imports nothing until it can catch Ctrl-C."""

import sys


def main() -> None:
    try:
        from auditor.cli import main as command

        command.main()
    except KeyboardInterrupt:
        print("adhere: interrupted", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
