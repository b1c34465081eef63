import sys

from companion.ui.cli.startup import begin_starting


def main() -> None:
    begin_starting()
    try:
        from companion.ui.cli.app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
