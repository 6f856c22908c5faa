"""Trains a LoRA adapter on packs, resumably, and merges it into its model."""

import math
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from matplotlib.figure import Figure
from peft import LoraConfig, get_peft_model
from tokenizers import Regex
from tokenizers.pre_tokenizers import ByteLevel, Sequence, Split
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer

from packing import Example, Message, Pack, pack

PACK_TOKENS = 384
PACKS_PER_STEP = 2
WARM_UP = 0.03
SAVE_EVERY_SECONDS = 60
# Ollama knows a tokenizer by its splitting pattern. One that names none, as GPT-2's does, gets a default that parts
# a quotation mark from the space before it. This is Qwen2's, which Ollama knows, and which splits nearly as GPT-2's does.
SPLIT = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"


@dataclass(frozen=True)
class Settings:
    base: str
    epochs: float
    minutes: float
    rate: float
    rank: int
    max_tokens: int


def tokenizer_of(base: str) -> Any:
    """The model's tokenizer, made to split text in training as Ollama will in use."""
    tokenizer = AutoTokenizer.from_pretrained(base)
    backend = tokenizer.backend_tokenizer
    if isinstance(backend.pre_tokenizer, ByteLevel):
        backend.pre_tokenizer = Sequence([Split(Regex(SPLIT), "isolated"), ByteLevel(add_prefix_space=False, use_regex=False)])
    return tokenizer


def encode(tokenizer: Any, messages: list[Message]) -> Example:
    def render(part: list[Message], prompting: bool) -> list[int]:
        text = tokenizer.apply_chat_template(part, tokenize=False, add_generation_prompt=prompting, enable_thinking=False)
        return list(tokenizer(text if prompting else text.rstrip(), add_special_tokens=False)["input_ids"])

    return Example(tuple(render(messages, False)), len(render(messages[:-1], True)))


def loss_of(model: Any, batch: Pack) -> Any:
    """The summed loss of a pack's replies. Logits are computed for those tokens alone."""

    def tensor(values: list[int]) -> Any:
        return torch.tensor(values, device=model.device)

    index = torch.arange(len(batch.tokens), device=model.device)
    sees = (index[None, :] <= index[:, None]) & (index[:, None] < tensor(batch.ends)[None, :])
    mask = torch.zeros(sees.shape, dtype=model.dtype, device=model.device).masked_fill(~sees, -math.inf)
    logits = model(
        input_ids=tensor(batch.tokens)[None],
        position_ids=tensor(batch.positions)[None],
        attention_mask=mask[None, None],
        logits_to_keep=tensor(batch.askers),
        use_cache=False,
    ).logits[0]
    return torch.nn.functional.cross_entropy(logits.float(), tensor(batch.answers), reduction="sum")


def learn(model: Any, count: int, batch: Pack) -> float:
    """Adds a pack's gradient, as its part of a step of `count` reply tokens, and returns its part of the loss."""
    loss = loss_of(model, batch) / count
    loss.backward()
    return float(loss.item())


def schedule(packs: list[Pack], epochs: float) -> list[list[Pack]]:
    """The packs of each step. The order is seeded, so a resumed run goes on with the same one."""
    order: list[Pack] = []
    for epoch in range(math.ceil(epochs)):
        order += random.Random(epoch).sample(packs, len(packs))
    order = order[: math.ceil(len(packs) * epochs)]
    return [order[i : i + PACKS_PER_STEP] for i in range(0, len(order), PACKS_PER_STEP)]


def draw(losses: list[float], path: Path) -> None:
    span = max(1, len(losses) // 30)
    windows = (losses[max(0, i + 1 - span) : i + 1] for i in range(len(losses)))
    figure = Figure(figsize=(7, 3.5), layout="tight")
    axes = figure.subplots()
    axes.plot(losses, alpha=0.25)
    axes.plot([sum(window) / len(window) for window in windows], color="C0")
    axes.set(xlabel="step", ylabel="loss per reply token", yscale="log")
    figure.savefig(path)


def train(data: list[list[Message]], settings: Settings, folder: Path) -> Path:
    """Trains, or goes on from the folder's checkpoint, and returns the folder of the merged model."""
    torch.manual_seed(0)
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    tokenizer = tokenizer_of(settings.base)
    examples = [e for e in (encode(tokenizer, messages) for messages in data) if len(e.tokens) <= settings.max_tokens]
    if not examples:
        raise ValueError(f"no example fits in --max-tokens {settings.max_tokens}")
    packs = pack(examples, PACK_TOKENS)
    print(
        f"{len(examples)} examples ({len(data) - len(examples)} too long), {sum(len(e.tokens) for e in examples)} tokens, "
        f"{sum(len(p.tokens) for p in packs)} once packed; training on {device}"
    )
    steps = schedule(packs, settings.epochs)

    # Most processors only emulate bfloat16, which is many times slower.
    precision = torch.float32 if device.type == "cpu" else torch.bfloat16
    base = AutoModelForCausalLM.from_pretrained(settings.base, dtype=precision).to(device)
    model = get_peft_model(base, LoraConfig(r=settings.rank, lora_alpha=2 * settings.rank, target_modules="all-linear"))
    weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), weight_decay=0, fused=True)

    checkpoint = folder / "checkpoint.pt"
    losses: list[float] = []
    spent = 0.0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device)
        model.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        losses, spent = state["losses"], state["seconds"]
        print(f"Resuming after step {len(losses)}")

    def save() -> None:
        draft = checkpoint.with_suffix(".part")
        state = {"weights": weights, "optimizer": optimizer.state_dict(), "losses": losses, "seconds": spent}
        torch.save(state, draft)
        draft.replace(checkpoint)
        draw(losses, folder / "loss.png")

    model.train()
    began, saved = time.monotonic() - spent, spent
    # On a CPU a step's packs run side by side. Threads that share each small operation mostly wait for each other.
    lanes = min(PACKS_PER_STEP, torch.get_num_threads()) if device.type == "cpu" else 1
    threads = torch.get_num_threads() // lanes
    torch.set_num_threads(threads)
    with (
        ThreadPoolExecutor(lanes, initializer=torch.set_num_threads, initargs=(threads,)) as workers,
        tqdm(total=len(steps), initial=len(losses), unit="step") as bar,
    ):
        # The rate falls to nothing by the last step or the last minute, so a slow machine still ends on a settled model.
        while (done := max(len(losses) / len(steps), spent / 60 / settings.minutes)) < 1:
            for group in optimizer.param_groups:
                group["lr"] = settings.rate * min((done + 1 / len(steps)) / WARM_UP, 1, 2 * (1 - done))
            step = steps[len(losses)]
            total = sum(workers.map(partial(learn, model, sum(len(batch.answers) for batch in step)), step))
            torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(total)
            spent = time.monotonic() - began
            bar.set_postfix(loss=f"{sum(losses[-20:]) / len(losses[-20:]):.3f}", refresh=False)
            bar.update()
            if spent - saved > SAVE_EVERY_SECONDS:
                save()
                saved = spent
    save()
    tokens = sum(len(batch.tokens) for step in steps[: len(losses)] for batch in step)
    print(f"{len(losses)} of {len(steps)} steps, {tokens} tokens in {spent / 60:.1f} minutes; see {folder / 'loss.png'}")

    merged = folder / "model"
    # bfloat16 is too coarse to hold the adapter's small changes.
    model.float().merge_and_unload().half().save_pretrained(merged)
    tokenizer.save_pretrained(merged)
    return merged
