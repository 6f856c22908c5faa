"""Tunes a chat model on `repro dataset`'s examples, and puts it into Ollama. Run it again to resume."""

import argparse
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from importing import create
from packing import conversations

# repro gives its short prompts, which the examples have, to a model whose name starts with this.
PREFIX = "repro-"


def positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise argparse.ArgumentTypeError("it must be above 0")
    return float(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("data", type=Path, help="chat-format JSONL")
    add("--base", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a Hugging Face chat model, or its folder")
    add("--name", default="repro-tuned", help=f"the name in Ollama, which starts with {PREFIX}")
    add("--out", type=Path, default=Path("repro-tuning"), help="for checkpoints, the loss curve and the merged model")
    add("--epochs", type=positive, default=1.0, help="passes over the data")
    add("--minutes", type=positive, default=80.0, help="the most time to train, over all resumptions")
    add("--rate", type=positive, default=1e-3, help="the peak learning rate")
    add("--rank", type=int, default=16, help="LoRA's rank")
    add("--max-tokens", type=int, default=4096, help="longer examples are left out")
    add("--ollama", default="ollama", help="Ollama's command")
    given = parser.parse_args()
    if not given.name.rpartition("/")[2].startswith(PREFIX):
        parser.error(f"--name must start with {PREFIX}, by which repro knows a tuned model")
    if not shutil.which(given.ollama):
        parser.error(f"there is no command {given.ollama}: install Ollama, or give its path with --ollama")
    return given


def main() -> None:
    given = arguments()
    data = conversations(given.data)
    # A checkpoint belongs to its data and settings. Others get another folder.
    key = repr((data, given.base, given.epochs, given.rate, given.rank, given.max_tokens))
    folder = given.out / hashlib.sha256(key.encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)

    from training import Settings, train  # slow to load, so mistakes in the arguments are told first

    settings = Settings(given.base, given.epochs, given.minutes, given.rate, given.rank, given.max_tokens)
    create(given.ollama, given.name, train(data, settings, folder))
    print(f"Now measure it: repro exam --model {given.name}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("tune: interrupted; the same command resumes from the last checkpoint")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"tune: {error}")
