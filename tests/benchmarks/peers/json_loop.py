"""A bare `json.loads` loop over a file read as text."""

import json
import sys


def main(path):
    loads = json.loads
    with open(path, encoding="utf-8") as file:
        for line in file:
            loads(line)


if __name__ == "__main__":
    main(*sys.argv[1:])
