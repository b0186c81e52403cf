"""Users' text, made safe to print on a terminal."""


def printable(text: str) -> str:
    """The text with every control or invisible character, line ends included, spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in text)
