"""Runs the `burncard` command as `python -m burncard`."""

from burncard.cli import main

if __name__ == "__main__":
    main(prog_name="burncard")
