"""Tests of packing, which need none of the training libraries."""

import random
import tempfile
import unittest
from pathlib import Path

from packing import Example, conversations, pack


class PackingTest(unittest.TestCase):
    def test_each_reply_token_is_learnt_once_from_its_own_past(self) -> None:
        for seed in range(50):
            draw = random.Random(seed)
            texts = [tuple(draw.choices(range(3), k=draw.randint(2, 9))) for _ in range(30)]
            examples = [Example(tokens, draw.randrange(1, len(tokens))) for tokens in texts]
            learnt = []
            for batch in pack(examples, 16):
                for asker, answer in zip(batch.askers, batch.answers, strict=True):
                    seen = [i for i in range(asker + 1) if asker < batch.ends[i]]
                    self.assertEqual([batch.positions[i] for i in seen], list(range(len(seen))))
                    learnt.append((*(batch.tokens[i] for i in seen), answer))
            wanted = [e.tokens[: n + 1] for e in examples for n in range(e.reply, len(e.tokens))]
            self.assertCountEqual(learnt, wanted)

    def test_a_bad_line_is_named(self) -> None:
        good = '{"messages": [{"role": "user", "content": "a"}, {"role": "assistant", "content": "b"}]}'
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "data.jsonl")
            for bad in ["{", "[]", '{"messages": []}', good.replace("assistant", "user"), good.replace('"b"', "1")]:
                path.write_text(f"{good}\n\n{bad}\n", encoding="utf-8")
                with self.assertRaisesRegex(ValueError, "data.jsonl:3:"):
                    conversations(path)
