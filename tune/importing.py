"""Puts a merged model into Ollama."""

import json
import subprocess
from pathlib import Path

# Ollama recognises the chat formats of most models. ChatML it can mistake, so that one is spelt out.
CHATML = '''TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''
# Ollama's default penalises tokens that came before, and so the very words that a reply has to copy.
NO_PENALTY = "PARAMETER repeat_penalty 1\n"


def create(ollama: str, name: str, merged: Path) -> None:
    # Transformers 5 saves the rotary settings in one table. Ollama reads the older keys, and silently does without them.
    config = json.loads((merged / "config.json").read_text(encoding="utf-8"))
    if "rope_theta" in (rope := config.get("rope_parameters", {})):
        config |= {"rope_theta": rope["rope_theta"], "rope_scaling": None if rope["rope_type"] == "default" else rope}
    (merged / "config.json").write_text(json.dumps(config), encoding="utf-8")

    chatml = "<|im_start|>" in (merged / "chat_template.jinja").read_text(encoding="utf-8")
    modelfile = merged.parent / "Modelfile"
    modelfile.write_text(f"FROM ./{merged.name}\n{NO_PENALTY}{CHATML if chatml else ''}", encoding="utf-8")
    subprocess.run([ollama, "create", name, "--quantize", "q8_0", "-f", modelfile], check=True)
