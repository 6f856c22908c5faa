"""Turns chat examples into packs, in which examples that begin alike share those tokens.

Many questions are asked of one page, and the page is most of each prompt. A pack is a tree of tokens: each token sees
only its own ancestors and has its depth for a position, so it is computed exactly as it would be in its example alone.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

Message = dict[str, str]


@dataclass(frozen=True, order=True)
class Example:
    """A conversation's tokens. Those from `reply` on are learnt."""

    tokens: tuple[int, ...]
    reply: int


@dataclass
class Pack:
    """A tree of tokens in depth-first order. Token `askers[n]` is to predict `answers[n]`."""

    tokens: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    # Token i is seen by tokens i to ends[i] - 1, which are its subtree.
    ends: list[int] = field(default_factory=list)
    askers: list[int] = field(default_factory=list)
    answers: list[int] = field(default_factory=list)
    path: list[int] = field(default_factory=list)

    def shared(self, example: Example) -> int:
        """How many first tokens the example has in common with the one added last."""
        count = 0
        for node, token in zip(self.path, example.tokens, strict=False):
            if self.tokens[node] != token:
                break
            count += 1
        return count

    def add(self, example: Example) -> None:
        del self.path[self.shared(example) :]
        for position in range(len(self.path), len(example.tokens)):
            self.path.append(len(self.tokens))
            self.tokens.append(example.tokens[position])
            self.positions.append(position)
            self.ends.append(0)
        for node in self.path:
            self.ends[node] = len(self.tokens)
        self.askers += self.path[example.reply - 1 : -1]
        self.answers += example.tokens[example.reply :]


def pack(examples: Iterable[Example], size: int) -> list[Pack]:
    """Packs examples into about `size` tokens each. A pack runs over, up to double, to keep a prompt's kin together."""
    packs: list[Pack] = []
    for example in sorted(examples):
        shared = packs[-1].shared(example) if packs else 0
        room = 2 * size if 2 * shared > len(example.tokens) else size
        if not packs or len(packs[-1].tokens) + len(example.tokens) - shared > room:
            packs.append(Pack())
        packs[-1].add(example)
    return packs


def conversations(path: Path) -> list[list[Message]]:
    """Reads chat-format JSONL. Raises ValueError, naming the line, for anything else."""
    found = []
    with path.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                messages = json.loads(line)["messages"]
                valid = len(messages) > 1 and messages[-1]["role"] == "assistant"
                valid = valid and all(isinstance(m["content"], str) for m in messages)
            except ValueError, LookupError, TypeError:
                valid = False
            if not valid:
                raise ValueError(f'{path}:{number}: expected {{"messages": [...]}} that ends with the assistant\'s reply')
            found.append(messages)
    return found
