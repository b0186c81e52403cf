"""Reading frames as docs/viewer.md tells a client to."""

import copy


def applied(table, changes):
    root = [table]
    for path, *change in changes:
        *steps, last = [0, *path]
        parent = root
        for step in steps:
            parent = parent[step]
        if len(change) == 1:
            parent[last] = copy.deepcopy(change[0])
        else:
            start, count, added = change
            parent[last][start : start + count] = copy.deepcopy(added)
    return root[0]


def tables_of(deal):
    """The table after each of a deal's frames, by `seq`."""
    tables, table = {}, None
    for frame in deal["frames"]:
        table = tables[frame["seq"]] = applied(copy.deepcopy(table), frame["changes"])
    return tables
