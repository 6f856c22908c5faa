// Gives Stagehand the job in its one argument (see peers_test.go), and prints its verdict.
// Stagehand has no agent, so this is the least that one needs: list the steps, act on each, and look.
import process from 'node:process';
import { localBrowser, Stagehand } from '@browserbasehq/stagehand';
import { z } from 'zod';

/** @type {{report: string, url: string, model: string, ollama: string, options: object, chrome: string, chromeArgs: string[], sandbox: boolean}} */
const job = JSON.parse(process.argv[2]);

/** @param {{role: string, content: string}[]} messages @param {unknown} format */
async function chat(messages, format) {
  const body = JSON.stringify({ model: job.model, options: job.options, messages, format, stream: false, think: false });
  const reply = await (await fetch(`${job.ollama}/api/chat`, { method: 'POST', body })).json();
  if (reply.error) throw new Error(reply.error);
  return /** @type {string} */ (reply.message.content);
}

/** @type {import('@browserbasehq/stagehand').ClientLLM['generate']} */
async function generate({ systemPrompt = '', messages, responseFormat }) {
  const turns = messages.map(({ role, content }) => ({ role, content: [content].flat().map((block) => block.text ?? '').join('\n') }));
  const text = await chat([{ role: 'system', content: systemPrompt }, ...turns], responseFormat.schema);
  return { role: 'assistant', content: { type: 'text', text }, outputFormat: 'json_schema', structuredContent: JSON.parse(text) };
}

const plan = chat(
  [{ role: 'user', content: `List the steps of this bug report, with one click, key or text to type in each.\n\n${job.report}` }],
  z.toJSONSchema(z.object({ steps: z.array(z.string()) })),
);
const browser = await localBrowser.launch({ executablePath: job.chrome, args: job.chromeArgs, headless: true, chromiumSandbox: job.sandbox });
try {
  const stagehand = await Stagehand.create({ browser, model: { generate } });
  const [page] = await browser.context.pages();
  await page.goto(job.url);
  for (const step of JSON.parse(await plan).steps) await stagehand.act(step).catch(console.error);
  const question = `The steps of this bug report have been done. Does the page show the bug?\n\n${job.report}`;
  const { data } = await stagehand.extract(question, z.object({ reproduced: z.boolean() }));
  console.log(JSON.stringify({ verdict: data.reproduced ? 'reproduced' : 'not_reproduced' }));
} finally {
  await browser.close();
}
