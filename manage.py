#!/usr/bin/env python3
"""The `genus` command, for use inside a checkout."""

from lexicon_app.cli import main

if __name__ == "__main__":
    main()
