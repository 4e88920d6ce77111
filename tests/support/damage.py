"""Usage: damage.py APUS SEED COUNT FILES...

Checks COUNT copies of the files, each cut short or with one token removed. None may crash or hang.
"""

from hunt import diagnose, hunt, visible


def attempt(apus, tokens, generator, path):
    at = generator.choice(visible(tokens))
    rest = [] if generator.randrange(4) == 0 else tokens[at + 1 :]
    return "fails" if diagnose([apus, "-emit-sil"], tokens[:at] + rest, path) is None else None


if __name__ == "__main__":
    hunt(attempt)
