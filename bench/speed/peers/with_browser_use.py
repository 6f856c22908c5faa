"""Gives browser-use the job in its one argument (see peers_test.go), and prints its verdict."""

import asyncio
import json
import sys
from typing import Any

from browser_use import Agent, Browser, ChatOllama
from pydantic import BaseModel


class Answer(BaseModel):
    reproduced: bool


async def main(job: dict[str, Any]) -> None:
    browser = Browser(
        executable_path=job["chrome"],
        args=job["chromeArgs"],
        headless=True,
        chromium_sandbox=job["sandbox"],
        allowed_domains=["127.0.0.1"],
        enable_default_extensions=False,  # they would be downloaded
    )
    agent = Agent(
        task=f"Follow this bug report on the open page, and say whether the bug shows.\n\n{job['report']}",
        llm=ChatOllama(model=job["model"], host=job["ollama"], ollama_options={**job["options"], "think": False}),
        browser=browser,
        initial_actions=[{"navigate": {"url": job["url"]}}],
        output_model_schema=Answer,
        use_vision=False,
        use_judge=False,
        flash_mode=True,  # its shortest prompt
        llm_timeout=3600,  # only the benchmark's cap ends a call
        step_timeout=3600,
    )
    answer = (await agent.run()).structured_output
    verdict = "inconclusive" if answer is None else "reproduced" if answer.reproduced else "not_reproduced"
    print(json.dumps({"verdict": verdict}))


asyncio.run(main(json.loads(sys.argv[1])))
